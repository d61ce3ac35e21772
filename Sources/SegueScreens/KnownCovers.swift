import SegueCore

/// What has been learnt about covers. A pane simply keeps room for one, and hears if there is none.
struct KnownCovers: Sendable {
  private static let capacity: Int = 2000

  let areShown: Bool
  /// The playing song that was last asked about.
  private var asked: SongID?
  /// These two are of the last song that there is an answer about, so that the screen does not
  /// jump between songs.
  private(set) var playingHasOne: Bool = false
  private(set) var accent: RGB?
  private var lacking: Set<SongID> = []

  init(areShown: Bool) {
    self.areShown = areShown
  }

  func mayHaveOne(_ song: SongID) -> Bool { areShown && !lacking.contains(song) }

  /// Gives the question about the playing song, once.
  mutating func ask(about playing: Song?) -> Effect? {
    guard playing?.id != asked else { return nil }
    asked = playing?.id
    if let playing { return .fetchCover(playing) }
    playingHasOne = false
    accent = nil
    return nil
  }

  mutating func receive(isFound: Bool, accent: RGB?, of song: SongID) {
    guard song == asked else { return }
    playingHasOne = isFound && areShown
    self.accent = accent
    if isFound { lacking.remove(song) }
  }

  mutating func noteLacking(_ song: SongID) {
    if lacking.count == Self.capacity { forgetLacking() }
    lacking.insert(song)
  }

  mutating func forgetLacking() {
    lacking = []
  }
}
