import SegueCore

extension ListPage {
  /// The changes to the library that can alter which rows it has, their order or their totals.
  /// What a single row shows is no part of this: that comes from the row cache.
  var dependencies: ChangeSet {
    if isWholeQueue { return [] }
    var changes = scope.dependencies
    if !query.filter.isEmpty {
      changes.formUnion(Self.dependencies(ofSearch: query.filter))
      // Favourites rank higher. So do plays, but results must not shuffle as they are heard.
      changes.insert(.favourites)
    }
    if let search = playlist?.search {
      changes.formUnion(Self.dependencies(ofSearch: search))
    }
    if isOrderedByListening {
      changes.insert(.plays)
    }
    return changes
  }

  /// Whether its order is by how often or how lately songs were played.
  var isOrderedByListening: Bool {
    let order = query.order ?? playlist?.order
    return order == .plays || order == .played
  }

  private static func dependencies(ofSearch text: String) -> ChangeSet {
    do {
      let query = try SearchQuery(text)
      let isByListening = query.sorting == .by(.plays) || query.sorting == .by(.played)
      return query.conditions.reduce(into: isByListening ? .plays : []) { changes, condition in
        changes.formUnion(condition.dependencies)
      }
    } catch {
      // Loading the list reports what is wrong with the search.
      return .everything
    }
  }
}

extension ListQuery.Scope {
  fileprivate var dependencies: ChangeSet {
    switch self {
    case .songs, .albums, .artists, .genres, .album, .artist, .artistNamed, .genre, .queue:
      .songs
    case .discography, .composers, .composer, .work, .duplicates:
      .songs
    case .stations:
      [.songs, .favourites]
    case .history:
      [.songs, .history]
    case .everything, .playlist:
      [.songs, .playlists]
    case .playlists:
      // It has the totals of smart playlists, whatever they search for.
      [.songs, .playlists, .favourites, .plays, .offlineCopies]
    case .folders, .songFolder, .sources, .folder, .paths, .skipped:
      [.songs, .sources]
    }
  }
}

extension SearchCondition {
  fileprivate var dependencies: ChangeSet {
    switch self {
    case .words, .number, .flag, .added, .rating, .length, .path, .format, .term: .songs
    case .either(let choices): choices.reduce([]) { $0.union($1.dependencies) }
    case .plays, .played: .plays
    case .favourite: .favourites
    case .offline: .offlineCopies
    case .missing: [.songs, .sources, .offlineCopies]
    case .not(let condition): condition.dependencies
    }
  }
}
