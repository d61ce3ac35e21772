/// Decides whose album a song is on when its tags do not say.
package enum AlbumGrouping {
  /// The folder that holds a whole album: a song's own, or the one above a "CD 2" or "Disc Two".
  package static func albumFolder(of path: FilePath) -> FilePath {
    let folder = path.parent
    return discNumber(ofFolder: folder) == nil ? folder : folder.parent
  }

  package static func discNumber(ofFolder folder: FilePath) -> Int? {
    let start = folder.bytes.lastIndex(of: UInt8(ascii: "/")).map { $0 + 1 } ?? 0
    guard let first = folder.bytes[safe: start], "cd".utf8.contains(first.asciiLowercased) else {
      return nil
    }
    let name = folder.bytes[start...].map(\.asciiLowercased)
    guard let word = ["cd", "disc", "disk"].first(where: { name.starts(with: $0.utf8) }) else {
      return nil
    }
    let rest = name.dropFirst(word.utf8.count).drop { " _-.".utf8.contains($0) }
    let spelled = ["one", "two", "three", "four"].firstIndex { rest.elementsEqual($0.utf8) }.map {
      $0 + 1
    }
    return spelled
      ?? Int(String(decoding: rest.prefix(while: \.isASCIIDigit).prefix(4), as: UTF8.self))
  }

  /// The album artist of each of the songs that share one album folder and one album title.
  package static func albumArtists(of songs: [Tags]) -> [String?] {
    let leads = songs.map { $0.artists.first.map { credits(in: $0)[0] } }
    let names = Set(leads.compactMap { $0.map(identity) })
    let stated = songs.compactMap(\.albumArtist).uniqued()
    // Two artists who both have a track 1 made two albums that merely share a name and a folder.
    let slots = Dictionary(grouping: songs.indices.filter { songs[$0].track != nil }) {
      [songs[$0].disc, songs[$0].track]
    }
    let clashing = slots.values.filter { Set($0.map { leads[$0].map(identity) }).count > 1 }
    let isSeveral =
      !clashing.isEmpty && clashing.joined().count * 3 > songs.count
      && names.count * 2 <= songs.count + 2
    return zip(songs, leads).map { song, lead in
      if let artist = song.albumArtist { return artist }
      if song.isCompilation { return Album.variousArtists }
      if isSeveral { return lead }
      if stated.count == 1 { return stated[0] }
      return names.count > 1 ? Album.variousArtists : leads.lazy.compactMap(\.self).first
    }
  }

  /// Whether songs in two folders, with the same album title and artist, are parts or copies of one album.
  package static func areOneAlbum(_ some: [Tags], _ others: [Tags]) -> Bool {
    let (year, otherYear) = (some.compactMap(\.year).min(), others.compactMap(\.year).min())
    if year != nil, year == otherYear { return true }
    if some.allSatisfy({ $0.track == nil }) { return year == nil || otherYear == nil }
    let titles = Dictionary(others.map { ([$0.disc ?? 1, $0.track], $0.title) }) { first, _ in first
    }
    return some.allSatisfy { titles[[$0.disc ?? 1, $0.track]] ?? $0.title == $0.title }
  }

  /// The people in an artist tag: the lead first, then anyone after "feat.".
  package static func credits(in artist: String) -> [String] {
    guard artist.utf8.contains(0x20) else { return [artist] }
    let words = artist.split(separator: " ")
    let markers: Set<String> = [
      "feat.", "feat", "ft.", "featuring", "(feat.", "(ft.", "(featuring",
    ]
    guard
      let index = words.dropFirst().dropLast().firstIndex(where: {
        markers.contains($0.lowercased())
      })
    else {
      return [artist]
    }
    let guest = words[(index + 1)...].joined(separator: " ")
    let closes = words[index].hasPrefix("(") && guest.hasSuffix(")")
    return [words[..<index].joined(separator: " "), String(guest.dropLast(closes ? 1 : 0))].filter {
      !$0.isEmpty
    }
  }

  /// Two spellings are one name only when they differ in case alone: "Motör" and "Motor" are different bands.
  package static func identity(_ name: String) -> String { name.lowercased() }
}
