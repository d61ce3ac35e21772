import SegueCore
import SegueSystem

/// Which songs of the library another player's songs and playlist entries are.
struct MoveMatches {
  private(set) var songs: [Place: [SongID]] = [:]
  /// What the other player has for each song of the library.
  private(set) var tallies: [SongID: Tally] = [:]
  private(set) var counts: [SongMatcher.Clue: Int] = [:]
  private(set) var unmatched: [MoveReport.Line] = []
  /// The entries of playlists that are no song of the library.
  private var strays: [Place] = []

  /// The files in `awaited` folders count as the songs that an import would make of them.
  init(
    of belongings: Belongings, by matcher: SongMatcher, sources: [Source],
    awaiting awaited: [FilePath]
  ) {
    let match = { (song: ForeignSong) -> SongMatcher.Match in
      guard let path = song.place.location.filePath else { return .missing }
      var local = song
      local.place.location = .file(path.spelled(asIn: sources))
      let match = matcher.match(local)
      if case .found(_, by: .path) = match { return match }
      let isAwaited = awaited.contains { $0.contains(path) } && FileSystem.exists(path)
      return isAwaited ? .found([song.place.madeUpID], by: .path) : match
    }
    songs.reserveCapacity(belongings.songs.count)
    tallies.reserveCapacity(belongings.songs.count)
    for song in belongings.songs { note(match(song), of: song) }

    var strays: [Place] = []
    for place in belongings.playlists.lazy.flatMap(\.entries) where songs[place]?.isEmpty != false {
      let entry = ForeignSong(at: place)
      if songs[place] == nil { note(match(entry), of: entry) }
      if songs[place] == [] { strays.append(place) }
    }
    self.strays = strays.uniqued()
  }

  /// Lets those entries keep their positions: as URLs, files outside the library or missing songs.
  mutating func addStandIns(from loose: LooseSongs) throws {
    for place in strays { songs[place] = try loose.songs(standingFor: place) }
  }

  private mutating func note(_ match: SongMatcher.Match, of song: ForeignSong) {
    switch match {
    case .found(let ids, let clue):
      songs[song.place] = ids
      counts[clue, default: 0] += 1
      for id in ids { tallies[id, default: Tally()].add(song.tally) }
    case .ambiguous:
      songs[song.place] = []
      unmatched.append(MoveReport.Line("Several songs fit", song.place.description))
    case .missing:
      songs[song.place] = []
      guard song.place.location.webAddress == nil else { return }
      unmatched.append(MoveReport.Line("Not found", song.place.description))
    }
  }
}

extension Place {
  /// No stored song has it.
  fileprivate var madeUpID: SongID { SongID(rawValue: hashValue | .min) }
}
