import SegueCore
import SegueStore

/// The rule for playlists' names: each has one, and no two differ only in case or spacing.
extension PlaylistRepository {
  /// A new, empty playlist that is not stored yet.
  func blank(named name: String) throws -> PlaylistContents {
    let id = try unusedID()
    return PlaylistContents(playlist: Playlist(id: id, name: try checked(name, for: id)))
  }

  /// Several, each with a name that is free.
  func blanks(namedLike names: [String]) throws -> [PlaylistContents] {
    var blanks: [PlaylistContents] = []
    for (name, number) in zip(names, try unusedID().rawValue...) {
      let free = try unusedName(like: name, besides: blanks.map(\.playlist.name))
      let id = PlaylistID(rawValue: number)
      blanks.append(PlaylistContents(playlist: Playlist(id: id, name: try checked(free, for: id))))
    }
    return blanks
  }

  /// The name as it will be stored.
  func checked(_ name: String, for id: PlaylistID) throws -> String {
    guard let tidy = name.tidied else { throw Failure.usage("A playlist needs a name") }
    if let namesake = try playlist(named: tidy), namesake.id != id {
      throw Failure("There already is a playlist \"\(tidy)\"")
    }
    return tidy
  }
}
