import SegueCore
import SegueMedia

/// All that the rules of playback may know of the world.
struct Surroundings {
  /// Seconds on a clock that never jumps.
  var now: Double
  var audible: Audible
  var songs: any SongLookup
  var network: NetworkOptions
  var offlineCopies: FilePath
  /// Only passed on, for the engine to read when it needs one.
  var secrets: Secrets
}

/// The questions that playback puts to the library.
protocol SongLookup {
  /// It leaves out an id that names no song.
  func songs(_ ids: Set<SongID>) throws -> [SongID: Song]
  /// The songs that a cue sheet has divided, each with the songs that it has become.
  func tracksOfSupersededDiscs() throws -> [SongID: [SongID]]
  /// The entry to go on with, if these start with a book that has been begun and not finished.
  func placeToResume(in entries: Slice<PlayQueue.Walk>) throws -> Entry?
  /// The same entries, album by album, each in its own order.
  func albums(of entries: [Entry]) throws -> [[Entry]]
  /// The first entries, up to `limit`, whose songs can be played just now.
  func firstAvailable(_ limit: Int, of entries: PlayQueue.Walk) throws -> [Entry]
}
