import SegueCore

/// Everything that the screen can ask of the world. Most are answered with an event.
package enum Effect: Equatable, Sendable {
  case run(Command)
  /// Unless `whole`, a long list may be answered with its first rows alone.
  case load(ListQuery, whole: Bool, ticket: LoadTicket)
  case fetchRows([RowID])
  case fetchPlaylists(toAdd: Selection?)
  case fetchSongsToEdit(Selection, in: SongForm)
  case findRows(Initial, in: ListQuery)
  case fetchDevices
  case fetchOfflineUsage
  case fetchSummary(SourceID)
  case fetchQueueLength(EntryList, current: EntryID?)
  /// Whether it has a cover, and in which colour.
  case fetchCover(Song)
  case fetchVideoSize(Song)
  case fetchLyrics(Song)
  case fetchFileTags(Song)
  case completePath(String)
  /// The search box has opened, so a search is about to come.
  case prepareSearch
  /// Keeps a setting for the next start.
  case remember(name: String, value: String)
  case session(SessionEffect)
}

/// A dialog for editing songs.
package enum SongForm: Equatable, Sendable {
  case tags, numbering, fileNames
}

/// What the screen can ask of its time on a terminal.
package enum SessionEffect: Equatable, Sendable {
  case redraw, suspend, detach, quit
}

/// Tells one list pane from the others.
struct PaneID: Equatable, Sendable {
  let name: String
}

/// Goes out with a load and comes back with its answer, so that only the pane that asked takes the
/// answer, and only if it has asked for nothing since.
package struct LoadTicket: Equatable, Sendable {
  let pane: PaneID
  var serial: Int = 0
}
