import SegueCore

/// What tabs, panes and dialogs may know of the world. They are given it to read: only the root
/// changes it, when an event or a `Request` says so.
struct Surroundings: Sendable {
  private static let secondsOfJustNow: Int = 60

  let config: Config
  /// What typed paths are relative to.
  let resolver: PathResolver
  var keys: KeyBindings
  var palette: Palette
  var settings: SavedSettings
  var isLibraryEmpty: Bool
  var covers: KnownCovers

  var cell: CellShape = .usual
  /// The monotonic clock.
  var now: Double = 0
  /// In seconds since 1970.
  var date: Int = 0
  var status: PlayerStatus = PlayerStatus()
  var progress: [Progress] = []
  var rows: RowCache = RowCache()
  /// Nil until it has been added up.
  var queueLength: QueueLength?
  /// As they were when last fetched, for completing them.
  var playlistNames: [String] = []

  /// Whether work is going on that changes the library's lists.
  var isLibraryBusy: Bool { progress.contains { !$0.work.isAnalysis } }

  /// A path with "~" for the home folder.
  func abbreviated(_ path: FilePath) -> String {
    path.abbreviated(home: resolver.home).description
  }

  /// How long ago a date was, in words.
  func ago(_ past: Int) -> String {
    let seconds = date - past
    return seconds < Self.secondsOfJustNow ? "just now" : Wording.span(Double(seconds)) + " ago"
  }
}
