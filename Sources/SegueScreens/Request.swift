import SegueCore

/// What a tab, pane or dialog wants done outside itself. It returns these from its update, and the
/// root carries them out in order.
enum Request: Sendable {
  case effect(Effect)
  /// Does what a key bound to the command would do.
  case perform(Command)
  /// The same for a command that is still text, and may be wrong.
  case performLine(String)
  /// Runs a command that rearranges the visible list. Keys that act on rows wait for it.
  case editList(Command)
  /// Tries a command again once the visible list has loaded.
  case retryWhenLoaded(ScreenCommand)
  /// Fetches those of these rows that are not in the cache.
  case needRows([RowID])
  case remember(SavedSettings.Name, String)

  case say(String)
  case warn(String)
  case clearMessage

  case openDialog(any Dialog)
  case closeDialog
  /// Brings a prompt back if the command that its answer leads to is refused.
  case reopenIfRefused(Prompt)

  case showTab(Tab)
  case showInLibrary(ListQuery.Scope, title: String)
  /// Makes a folder a source without importing it, and shows its files.
  case browse(FilePath)
  /// Creates a playlist, and selects it if the playlists are on view.
  case createPlaylist(named: String, songs: Selection?)
}
