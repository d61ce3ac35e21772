import SegueCore

package struct Mouse: Equatable, Sendable {
  package enum Action: Sendable {
    case press, drag, release, scrollUp, scrollDown
  }

  package var action: Action
  package var x: Int
  package var y: Int

  package init(_ action: Action, x: Int, y: Int) { (self.action, self.x, self.y) = (action, x, y) }
}

/// Everything that can happen to the screen.
package enum Event: Equatable, Sendable {
  case key(Key)
  case paste(String)
  case mouse(Mouse)
  case open(Tab)
  case background(isLight: Bool)
  case resize(width: Int, height: Int)
  /// The monotonic clock, and the date in seconds since 1970.
  case tick(now: Double, date: Int)
  case status(PlayerStatus)
  case progress([Progress])
  case message(String, isError: Bool)
  /// A command that the screen ran is over, with what it had to say.
  case finished(message: String?, isUndoable: Bool, isError: Bool)
  case libraryChanged(isEmpty: Bool)
  case playCounted
  case listing(Result<Listing, Failure>, generation: Int)
  /// Nil for a row that no longer exists.
  case rows([RowID: Row?])
  /// Without songs to add, they are only for completing names.
  case playlists([Playlist], toAdd: Selection?)
  case songsToEdit([Song], Selection)
  case devices([Choice])
  case pathCompletions([String], for: String)
  case offlineUsage(songs: Int, bytes: Int)
  case cover(song: Int, isFound: Bool)
  case lyrics(song: Int, Lyrics?)
  case spectrum([Float])

  package struct Choice: Equatable, Sendable {
    package var name: String
    package var label: String

    package init(name: String, label: String) { (self.name, self.label) = (name, label) }
  }
}

/// Everything that the screen can ask for. Most are answered with an event.
package enum Effect: Equatable, Sendable {
  case run(Command)
  case load(ListQuery, whole: Bool, generation: Int)
  case fetchRows([RowID])
  case fetchPlaylists(toAdd: Selection?)
  case fetchSongsToEdit(Selection)
  case fetchDevices
  case fetchOfflineUsage
  case fetchCover(Song)
  case fetchLyrics(Song)
  case completePath(String)
  case prepareSearch
  case remember(String, String)
  case redraw
  case suspend
  case detach
  case quit
}
