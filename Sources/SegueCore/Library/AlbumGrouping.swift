/// Decides which songs make an album, and whose it is when their tags do not say.
package enum AlbumGrouping {
  /// Where a song stands on its album. No album has one twice.
  private struct Slot: Hashable {
    let disc: Int
    let track: Int?
    /// Only for a song without a number.
    let title: String?

    init(_ tags: Tags) {
      disc = tags.disc ?? 1
      track = tags.track
      title = (track ?? 0) == 0 ? tags.title : nil
    }
  }

  /// What may tell two versions of an album apart where they lie together, the surest first.
  private static let differences: [@Sendable (Song) -> String?] = [
    { $0.audio.codec },
    { song in song.location.path.flatMap { DiscName(ofFolder: $0.parent)?.album } },
    { $0.tags.value(of: .edition) },
    { $0.tags.value(of: .conductor) },
    { $0.tags.value(of: .year) },
    { song in song.audio.sampleRate.map { String($0) } },
    { $0.isPart ? "part" : nil },
    { $0.isPart ? $0.location.redacted : nil },
  ]

  /// A hash of a song's album folder and album title. The songs that share it are a shelf, and are
  /// grouped into albums together. Nil for a song on no album.
  package static func shelf(of song: Song) -> Int? {
    guard let album = song.tags.album else { return nil }
    let folder = song.location.path.map(DiscName.albumFolder)?.bytes ?? []
    return Names.identity(album).utf8.stableHash(seed: folder.stableHash())
  }

  /// The album artist of each of the songs of one shelf.
  package static func albumArtists(of songs: [Tags]) -> [String?] {
    let leads = songs.map { $0.artists.first.map { Names.credits(in: $0)[0] } }
    let stated = songs.compactMap(\.albumArtist).uniqued()
    let isSeveralAlbums = areSeveralAlbums(songs, leads: leads)
    let known = leads.compactMap(\.self)
    let host = known.isEmpty ? nil : Names.host(of: known) ?? Album.variousArtists

    return zip(songs, leads).map { song, lead in
      if let artist = song.albumArtist { return artist }
      if song.isCompilation { return Album.variousArtists }
      if isSeveralAlbums { return lead }
      return stated.count == 1 ? stated[0] : host
    }
  }

  /// Two artists who both have a track 1 made two albums that merely share a name and a folder.
  private static func areSeveralAlbums(_ songs: [Tags], leads: [String?]) -> Bool {
    let identities = leads.map { $0.map(Names.identity) }
    var leadsBySlot: [Slot: [String?]] = [:]
    for (song, lead) in zip(songs, identities) where song.track != nil {
      leadsBySlot[Slot(song), default: []].append(lead)
    }
    let clashingSongs = leadsBySlot.values.filter { Set($0).count > 1 }.joined().count
    let doManyClash = clashingSongs * 3 > songs.count
    // On a compilation nearly every song has an artist of its own.
    let hasFewArtists = Set(identities.compactMap(\.self)).count * 2 <= songs.count + 2
    return doManyClash && hasFewArtists
  }

  /// Sorts the songs of one shelf and album artist into releases and copies. Each is given as the
  /// indices of its songs.
  package static func versions(among songs: [Song]) -> [[Int]] {
    let releases = songs.map { $0.tags.value(of: .releaseID) }
    let all = Array(songs.indices)
    // Songs without a release id belong to the only one that there is.
    let hasSeveralReleases = Set(releases.compactMap(\.self)).count > 1
    let byRelease = hasSeveralReleases ? partition(all) { releases[$0] } : [all]
    return byRelease.flatMap { split($0, of: songs) }
  }

  /// Splits songs for as long as some stand in one slot, and something else tells those apart.
  private static func split(_ group: [Int], of songs: [Song]) -> [[Int]] {
    func clashes(in group: [Int]) -> Int {
      group.count - Set(group.map { Slot(songs[$0].tags) }).count
    }
    let clashCount = clashes(in: group)
    guard clashCount > 0 else { return [group] }
    for difference in differences {
      let parts = partition(group) { difference(songs[$0]) }
      let resolved = clashCount - parts.map(clashes).reduce(0, +)
      // A compilation with one wrong number must not fall apart into its years.
      let resolvesMany = parts.count > 1 && resolved * 4 >= group.count
      let makesPair = parts.count == 2 && resolved > 0
      guard resolvesMany || makesPair else { continue }
      guard parts.count <= mostCopies(in: group, of: songs) else { continue }
      return parts.flatMap { split($0, of: songs) }
    }
    return [group]
  }

  /// How many songs share the fullest slot.
  private static func mostCopies(in group: [Int], of songs: [Song]) -> Int {
    Dictionary(grouping: group) { Slot(songs[$0].tags) }.values.map(\.count).max() ?? 0
  }

  private static func partition(_ indices: [Int], by key: (Int) -> String?) -> [[Int]] {
    Dictionary(grouping: indices, by: key).values.sorted { $0[0] < $1[0] }
  }

  /// Whether two groups of songs, with one album title and artist, are parts of one album rather
  /// than versions or copies of it.
  package static func areOneAlbum(_ some: [Tags], _ others: [Tags]) -> Bool {
    guard Set(some.map(Slot.init)).isDisjoint(with: others.map(Slot.init)) else { return false }
    let release = some.lazy.compactMap { $0.value(of: .releaseID) }.first
    let otherRelease = others.lazy.compactMap { $0.value(of: .releaseID) }.first
    if let release, let otherRelease { return release == otherRelease }

    guard some.allSatisfy({ $0.track == nil }) else { return true }
    let year = some.compactMap(\.year).min()
    let otherYear = others.compactMap(\.year).min()
    return year == nil || otherYear == nil || year == otherYear
  }
}
