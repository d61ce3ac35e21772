/// Decides which songs make an album, and whose it is when their tags do not say.
package enum AlbumGrouping {
  /// Where a song stands on its album.
  private struct Slot: Hashable {
    let disc: Int?
    let track: Int?
  }

  /// Two spellings are one name only when they differ in case alone: "Motör" and "Motor" are
  /// different bands.
  package static func identity(_ name: String) -> String {
    name.lowercased()
  }

  /// A hash of a song's album folder and album title. The songs that share it are a shelf, and are
  /// grouped into albums together. Nil for a song on no album.
  package static func shelf(of song: Song) -> Int? {
    guard let album = song.tags.album else { return nil }
    let folder = song.location.filePath.map(albumFolder)?.bytes ?? []
    return identity(album).utf8.stableHash(seed: folder.stableHash())
  }

  /// The album artist of each of the songs of one shelf.
  package static func albumArtists(of songs: [Tags]) -> [String?] {
    let leads = songs.map { $0.artists.first.map { credits(in: $0)[0] } }
    let leadCount = Set(leads.compactMap { $0.map(identity) }).count
    let stated = songs.compactMap(\.albumArtist).uniqued()
    let isSeveralAlbums = areSeveralAlbums(songs, leads: leads, leadCount: leadCount)
    let firstLead = leads.compactMap(\.self).first

    return zip(songs, leads).map { song, lead in
      if let artist = song.albumArtist { return artist }
      if song.isCompilation { return Album.variousArtists }
      if isSeveralAlbums { return lead }
      if stated.count == 1 { return stated[0] }
      return leadCount > 1 ? Album.variousArtists : firstLead
    }
  }

  /// Two artists who both have a track 1 made two albums that merely share a name and a folder.
  private static func areSeveralAlbums(_ songs: [Tags], leads: [String?], leadCount: Int) -> Bool {
    var leadsBySlot: [Slot: [String?]] = [:]
    for (song, lead) in zip(songs, leads) where song.track != nil {
      leadsBySlot[Slot(disc: song.disc, track: song.track), default: []].append(lead.map(identity))
    }
    let clashingSongs = leadsBySlot.values.filter { Set($0).count > 1 }.joined().count
    let doManyClash = clashingSongs * 3 > songs.count
    // On a compilation nearly every song has an artist of its own.
    let hasFewArtists = leadCount * 2 <= songs.count + 2
    return doManyClash && hasFewArtists
  }

  /// Whether songs of two shelves, with one album title and artist, are parts or copies of one
  /// album.
  package static func areOneAlbum(_ some: [Tags], _ others: [Tags]) -> Bool {
    let year = some.compactMap(\.year).min()
    let otherYear = others.compactMap(\.year).min()
    if year != nil, year == otherYear { return true }
    if some.allSatisfy({ $0.track == nil }) { return year == nil || otherYear == nil }

    let othersBySlot = Dictionary(grouping: others) { Slot(disc: $0.disc ?? 1, track: $0.track) }
    return some.allSatisfy { song in
      let slot = Slot(disc: song.disc ?? 1, track: song.track)
      guard let rival = othersBySlot[slot]?.first else { return true }
      return rival.title == song.title
    }
  }
}

// MARK: - Disc folders

extension AlbumGrouping {
  private static let discWords: [String] = ["cd", "disc", "disk"]
  private static let spelledNumbers: [String] = ["one", "two", "three", "four"]

  /// The folder that holds a whole album: a song's own, or the one above a "CD 2" or "Disc Two".
  package static func albumFolder(of path: FilePath) -> FilePath {
    let folder = path.parent
    return discNumber(ofFolder: folder) == nil ? folder : folder.parent
  }

  package static func discNumber(ofFolder folder: FilePath) -> Int? {
    // An import asks for every file, so most names are turned down before anything is copied.
    let start = folder.bytes.lastIndex(of: UInt8(ascii: "/")).map { $0 + 1 } ?? 0
    guard let initial = folder.bytes[safe: start]?.asciiLowercased else { return nil }
    guard initial == UInt8(ascii: "c") || initial == UInt8(ascii: "d") else { return nil }

    let name = folder.bytes[start...].map(\.asciiLowercased)
    guard let word = discWords.first(where: { name.starts(with: $0.utf8) }) else { return nil }
    let number = name.dropFirst(word.utf8.count).drop { " _-.".utf8.contains($0) }
    if let index = spelledNumbers.firstIndex(where: { number.elementsEqual($0.utf8) }) {
      return index + 1
    }
    let digits = number.prefix(while: \.isASCIIDigit).prefix(4)
    return Int(String(decoding: digits, as: UTF8.self))
  }
}

// MARK: - Guests

extension AlbumGrouping {
  private static let guestMarkers: Set<String> = [
    "feat.", "feat", "ft.", "featuring", "(feat.", "(ft.", "(featuring",
  ]

  /// The people in an artist tag: the lead first, then anyone after "feat.".
  package static func credits(in artist: String) -> [String] {
    guard artist.utf8.contains(UInt8(ascii: " ")) else { return [artist] }
    let words = artist.split(separator: " ")
    let inner = words.dropFirst().dropLast()
    guard let marker = inner.firstIndex(where: { guestMarkers.contains($0.lowercased()) }) else {
      return [artist]
    }
    let lead = words[..<marker].joined(separator: " ")
    var guest = words[(marker + 1)...].joined(separator: " ")
    if words[marker].hasPrefix("("), guest.hasSuffix(")") {
      guest.removeLast()
    }
    return [lead, guest].filter { !$0.isEmpty }
  }
}
