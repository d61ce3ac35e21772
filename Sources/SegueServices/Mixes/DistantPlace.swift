import SegueCore
import SegueStore
import SegueSystem

/// A source, or a drive in one, that is reached over a network. Analysis reads it only with the
/// listener's leave, since the link may be slow or paid for.
struct DistantPlace {
  let path: FilePath
  /// How many of its songs are due.
  let songs: Int

  /// Those that have not been allowed for a kind of analysis.
  static func waiting(for kind: AnalysisKind, in library: Library) throws -> [DistantPlace] {
    let unallowed = try library.read { database in
      let sources = try database.sources.all().filter { !$0.isOffline }.map(\.path)
      let volumes = try database.volumes.all(below: "/").filter { !$0.isAway }.map(\.path)
      let allowed = try database.analyses.allowedPlaces(for: kind)
      return (sources + volumes).sorted().filter { path in !allowed.contains { $0.contains(path) } }
    }
    var places: [DistantPlace] = []
    for path in unallowed where !places.contains(where: { $0.path.contains(path) }) {
      guard try isDistant(path) else { continue }
      let songs = try library.read { try $0.analyses.dueCount(for: kind, below: path) }
      places.append(DistantPlace(path: path, songs: songs))
    }
    return places
  }

  /// One that does not answer is no local disk.
  private static func isDistant(_ path: FilePath) throws -> Bool {
    try Thread.attempt(within: Limits.hungListingSeconds) { FileSystem.isDistant(path) } ?? true
  }
}
