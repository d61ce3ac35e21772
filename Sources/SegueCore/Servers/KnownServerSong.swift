/// What the library remembers of a song on a server, to know it again whatever has changed there.
package struct KnownServerSong: Equatable, Sendable {
  /// What it has in common with a song that the server lists, the surest first.
  package enum Likeness: Comparable, CaseIterable, Sendable {
    /// Two of its id, path and names.
    case sure
    /// For each of these, it is as long too.
    case names, id, path
  }

  package var song: SongID = .unsaved
  /// Nil while the server does not list it, since it may give that id to another.
  package var id: String?
  package var pathPrint: Int = 0
  package var namePrint: Int = 0
  package var entryPrint: Int = 0
  package var duration: Double = 0
  /// The marks that the server had when it was last heard from.
  package var agreed: ServerMarks = ServerMarks()
  /// False after its source was removed.
  package var isInSource: Bool = true

  package init() {}

  package func likeness(to listed: ServerSong) -> Likeness? {
    let hasID = id == listed.id
    let hasPath = pathPrint == listed.pathPrint && !listed.path.isEmpty
    let hasNames = namePrint == listed.namePrint
    if [hasID, hasPath, hasNames].count(where: \.self) >= 2 { return .sure }

    let difference = abs(duration - (listed.audio.duration ?? 0))
    guard difference < SongIdentity.ripToleranceSeconds else { return nil }
    if hasNames { return .names }
    if hasID { return .id }
    return hasPath ? .path : nil
  }
}
