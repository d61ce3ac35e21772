import SegueCore

package struct Mouse: Equatable, Sendable {
  package enum Action: Sendable {
    case press, drag, release, scrollUp, scrollDown
  }

  package var action: Action
  package var x: Int
  package var y: Int

  package init(_ action: Action, x: Int, y: Int) {
    self.action = action
    self.x = x
    self.y = y
  }
}

/// Everything that can happen to the screen.
package enum Event: Equatable, Sendable {
  // From the terminal.
  case key(Key)
  case paste(String)
  case mouse(Mouse)
  case background(RGB)
  case resize(width: Int, height: Int, cell: CellShape = .usual)

  // From the player.
  case open(Tab)
  /// The monotonic clock, and the date in seconds since 1970.
  case tick(now: Double, date: Int)
  case status(PlayerStatus)
  case progress([Progress])
  case message(String, isError: Bool)
  case question(Question)
  case libraryChanged(ChangeSet, isEmpty: Bool)
  case spectrum([Float])

  // Answers to effects.
  /// Too long for the message line.
  case movedIn(MoveReport)
  case commandFinished(Command, message: String?, isUndoable: Bool)
  case commandFailed(Command, Failure)
  case listing(Result<Listing, Failure>, for: LoadTicket)
  /// A row that no longer exists is left out.
  case rows([RowID: Row])
  /// Without songs to add, they are only for completing names.
  case playlists([Playlist], toAdd: Selection?)
  case songsToEdit([Song], Selection, in: SongForm)
  case rowsFound(Set<RowID>, Initial)
  case devices([Device])
  case pathCompletions([String], for: String)
  case offlineUsage(songs: Int, bytes: Int)
  case summary(SourceSummary, of: SourceID)
  case queueLength(QueueLength)
  case cover(song: SongID, isFound: Bool, accent: RGB?)
  /// A cover that room was kept for cannot be had.
  case noCover(SongID)
  /// Nil if it has no moving picture.
  case video(song: SongID, PixelSize?)
  case lyrics(song: SongID, Lyrics?)
  case fileTags(song: SongID, Result<[FileTag], Failure>)

  /// Somewhere to play to.
  package struct Device: Equatable, Sendable {
    /// What the sound server calls it.
    package var name: String
    /// What the listener calls it.
    package var label: String

    package init(name: String, label: String) {
      self.name = name
      self.label = label
    }
  }
}
