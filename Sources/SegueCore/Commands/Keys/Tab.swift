/// One of the screen's tabs. Each may have keys of its own.
package enum Tab: String, CaseIterable, Sendable {
  case sync, library, playing

  package var title: String {
    switch self {
    case .sync: "Sync"
    case .library: "Library"
    case .playing: "Now Playing"
    }
  }
}
