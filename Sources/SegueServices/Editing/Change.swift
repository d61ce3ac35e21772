import SegueCore
import SegueMedia
import SegueStore

/// An edit as a value. Making one gives the change that takes it back, so undo and redo are the
/// same operation.
enum Change: Sendable {
  case queue(QueueSnapshot)
  case library(LibraryChange)
  case files([FileChange])
}

/// New tags for one song, in its file and in the library.
struct FileChange: Sendable {
  var patch: TagPatch
  var write: TagWrite
  /// What the file must still say. An undo leaves alone what another program has written since.
  var expected: TagEdits = [:]
}

/// A change that lies wholly within the library, and so within one transaction.
enum LibraryChange: Sendable {
  /// Nil deletes a playlist.
  case playlists([PlaylistID: PlaylistContents?])
  case favourites([SongID: Bool])
  case memberships([SongID: Song.Membership])
  case tags([TagPatch])
  case forgetListens([EntryID])
  case restoreListens([Listen])
  case tallies([TallyChange], from: Origin)
  case removeSource(at: FilePath)
  case restoreSource(RemovedSource)
  case moveSource(from: FilePath, to: FilePath, realPath: FilePath)
  /// They are made in order.
  case several([LibraryChange])

  var changeSet: ChangeSet {
    switch self {
    case .playlists: .playlists
    case .favourites: .favourites
    case .tags: .songs
    case .tallies: [.songs, .favourites, .plays]
    case .forgetListens, .restoreListens: .history
    case .memberships, .moveSource: [.songs, .sources]
    case .removeSource, .restoreSource: [.songs, .sources, .playlists]
    case .several(let changes): ChangeSet(changes.map(\.changeSet))
    }
  }

  /// Gives the change that takes it back.
  func apply(to database: Database) throws -> LibraryChange {
    switch self {
    case .playlists(let playlists):
      var before: [PlaylistID: PlaylistContents?] = [:]
      for (id, contents) in playlists {
        before.updateValue(try database.playlists.set(id, to: contents), forKey: id)
      }
      return .playlists(before)
    case .favourites(let marks):
      return .favourites(try database.songs.setFavourites(marks))
    case .memberships(let memberships):
      return .memberships(try database.songs.setMemberships(memberships))
    case .tags(let patches):
      return .tags(try database.tagEdits.apply(patches))
    case .forgetListens(let ids):
      return .restoreListens(try database.listens.remove(ids))
    case .restoreListens(let listens):
      try listens.forEach(database.listens.add)
      return .forgetListens(listens.map(\.id))
    case .tallies(let changes, let origin):
      try changes.forEach(database.moves(from: origin).make)
      return .tallies(changes.map(\.inverse), from: origin)
    case .removeSource(let path):
      return .restoreSource(try database.sources.remove(database.sources.source(at: path)))
    case .restoreSource(let removed):
      return .removeSource(at: try database.sources.restore(removed).path)
    case .moveSource(let old, let new, let realPath):
      let source = try database.sources.source(at: old)
      try database.sources.relocate(source, to: new, realPath: realPath)
      return .moveSource(from: new, to: source.path, realPath: source.realPath)
    case .several(let changes):
      return .several(try changes.map { try $0.apply(to: database) }.reversed())
    }
  }
}
