/// Names the parts of the library that have changed, so that a watcher can ignore the others.
package struct ChangeSet: OptionSet, Sendable {
  /// Which songs there are, their tags, and whether their files can be reached.
  package static let songs: ChangeSet = ChangeSet(rawValue: 1 << 0)
  package static let favourites: ChangeSet = ChangeSet(rawValue: 1 << 1)
  package static let plays: ChangeSet = ChangeSet(rawValue: 1 << 2)
  package static let playlists: ChangeSet = ChangeSet(rawValue: 1 << 3)
  /// The sources, their state and the files listed in them.
  package static let sources: ChangeSet = ChangeSet(rawValue: 1 << 4)
  package static let offlineCopies: ChangeSet = ChangeSet(rawValue: 1 << 5)
  package static let history: ChangeSet = ChangeSet(rawValue: 1 << 6)
  /// What has been measured of songs' loudness.
  package static let loudness: ChangeSet = ChangeSet(rawValue: 1 << 7)

  /// For a change that another process has made, of which nothing more is known.
  package static let everything: ChangeSet = [
    .songs, .favourites, .plays, .playlists, .sources, .offlineCopies, .history, .loudness,
  ]

  package let rawValue: Int

  package init(rawValue: Int) {
    self.rawValue = rawValue
  }

  package func intersects(_ other: ChangeSet) -> Bool {
    !isDisjoint(with: other)
  }
}
