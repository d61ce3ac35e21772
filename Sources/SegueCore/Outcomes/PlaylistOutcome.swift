/// What a command has done to playlists, which go by their names here.
package enum PlaylistOutcome: Equatable, Sendable {
  case created(String, songs: Int, isSmart: Bool)
  /// `unmatched` entries named no file that could be found, and are kept as missing songs.
  case imported([String], songs: Int, unmatched: Int)
  case exported(songs: Int, to: FilePath)
  case deleted([String])
  case renamed(String, to: String)
  case added(songs: Int, to: String)
  case removed(songs: Int, from: String)
  case moved(songs: Int, in: String)

  package var text: String {
    switch self {
    case .created(let name, let count, let isSmart):
      let kind = isSmart ? "smart playlist" : "playlist"
      return "Created the \(kind) \(name)" + (count > 0 ? " with \(songs(count))" : "")
    case .imported(let names, let count, let unmatched):
      let created =
        names.count == 1
        ? Self.created(names[0], songs: count, isSmart: false).text
        : "Created \(Wording.count(names.count, "playlist")) with \(songs(count))"
      guard unmatched > 0 else { return created }
      return "\(created); \(Wording.number(unmatched)) not found, and kept"
    case .exported(let count, let file):
      return "Exported \(songs(count)) to \(file)"
    case .deleted(let names):
      guard names.count == 1 else { return "Deleted \(Wording.count(names.count, "playlist"))" }
      return "Deleted the playlist \(names[0])"
    case .renamed(let old, let new):
      return "Renamed \(old) to \(new)"
    case .added(let count, let name):
      return "Added \(songs(count)) to \(name)"
    case .removed(let count, let name):
      return "Removed \(songs(count)) from \(name)"
    case .moved(let count, let name):
      return "Moved \(songs(count)) in \(name)"
    }
  }

  private func songs(_ count: Int) -> String {
    Wording.count(count, "song")
  }
}
