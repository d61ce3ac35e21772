import SegueCore

/// What can be done with a page's marked rows, or with its selected one.
extension ListPage {
  /// The marks are used up, unless the rows are only looked at or moved.
  mutating func act(_ action: RowAction, with surroundings: Surroundings) -> [Request] {
    let positions = targets
    guard !positions.isEmpty else { return [.say("Nothing is selected")] }
    let songs = Selection.rows(positions.map(rows.content))
    let selected = selectedRow(from: surroundings.rows)
    let request: Request
    switch action {
    case .details:
      guard let selected, let details = DetailsBox(selected, with: surroundings) else { return [] }
      guard case .song(let song) = selected, song.location.filePath != nil, song.isAvailable else {
        return [.openDialog(details)]
      }
      return [.openDialog(details), .effect(.fetchFileTags(song))]
    case .moveUp: return shift(positions, down: false)
    case .moveDown: return shift(positions, down: true)
    case .append: request = .perform(.queue(.add(songs, next: false)))
    case .playNext: request = .perform(.queue(.add(songs, next: true)))
    case .playAll: request = .perform(.queue(.play(songs)))
    case .mixFrom: request = .perform(.queue(.mix(songs)))
    case .mixTo: request = .perform(.queue(.mix(.playing, destination: songs)))
    case .addToPlaylist: request = .effect(.fetchPlaylists(toAdd: songs))
    case .star: request = .perform(.song(.favourite(songs, nil)))
    case .rate(let stars): request = .perform(.song(.rate(songs, stars, write: false)))
    case .keepOffline: request = .perform(.song(.keepOffline(songs, nil)))
    case .edit(.tags): request = requestToEdit(selected, songs: songs, with: surroundings)
    case .edit(let form): request = .effect(.fetchSongsToEdit(songs, in: form))
    case .delete: request = requestToDelete(positions, songs: songs, with: surroundings)
    }
    marks = Marks()
    return [request]
  }

  /// Creates a playlist, and selects it if this page lists playlists.
  mutating func createPlaylist(named name: String, songs: Selection?) -> Request {
    let command = Command.playlist(.create(name, songs: songs))
    guard scope == .playlists else { return .perform(command) }
    selectWhenLoaded(.playlist(named: name.tidied ?? name))
    return .editList(command)
  }

  /// Asks how to keep what is on view: a search as a smart playlist, a playlist as a file, and
  /// anything else as a playlist.
  func savePrompt(with surroundings: Surroundings) -> Prompt {
    if scope == .queue { return Prompt(.newPlaylist(.list(query))) }
    if scope == .everything, !query.filter.trimmed.isEmpty {
      return Prompt(.saveSearch(query.filter))
    }
    if let exported = playlist ?? selectedRow(from: surroundings.rows)?.playlist {
      let fileName = exported.name.replacing("/", with: "-")
      return Prompt(.export(exported), text: "~/\(fileName).m3u8")
    }
    let songs: Selection = marks.isEmpty ? .list(query) : .rows(targets.map(rows.content))
    return Prompt(.newPlaylist(songs))
  }

  private func requestToEdit(
    _ selected: Row?, songs: Selection, with surroundings: Surroundings
  ) -> Request {
    switch selected {
    case .playlist(let playlist):
      .openDialog(Prompt(.rename(playlist), text: playlist.name))
    case .source(let source) where source.kind == .server:
      .openDialog(Prompt(.relocate(source.path), text: source.realPath.description))
    case .source(let source):
      .openDialog(Prompt(.relocate(source.path), text: surroundings.abbreviated(source.path)))
    case .song(let station) where scope == .stations:
      .openDialog(Prompt(.renameStation(station.title), text: station.title))
    case .song, .album, .artist, .genre, .composer, .work, .folder, .item, .heading, nil:
      .effect(.fetchSongsToEdit(songs, in: .tags))
    }
  }

  private func requestToDelete(
    _ positions: [Int], songs: Selection, with surroundings: Surroundings
  ) -> Request {
    let entries = entryIDs(at: positions)
    if scope == .history { return .editList(.song(.forgetListens(entries))) }
    if scope == .stations { return .editList(.station(.removeSelected(songs))) }
    if !entries.isEmpty {
      guard let playlist else { return .editList(.queue(.remove(.ids(entries)))) }
      return .editList(.playlist(.remove(.id(playlist.id), .ids(entries))))
    }
    let playlists = positions.compactMap { listing.details[rows[$0]]?.playlist }
    if !playlists.isEmpty {
      return .editList(.playlist(.delete(playlists.map { .id($0.id) })))
    }
    if case .source(let source) = selectedRow(from: surroundings.rows) {
      let removal = Request.perform(.source(.remove(source.path)))
      let name = surroundings.abbreviated(source.path)
      return source.hasSeveralAlbums
        ? .openDialog(Menu.asking(toRemove: name, by: removal)) : removal
    }
    if let playlist {
      return .say("\(playlist.name) is a smart playlist: its search decides what is in it")
    }
    let removal = Request.editList(.song(.remove(songs)))
    let ids = positions.map(rows.content)
    guard mayHoldSeveralAlbums(ids, cache: surroundings.rows) else { return removal }
    return .openDialog(Menu.asking(toRemove: name(of: ids, cache: surroundings.rows), by: removal))
  }

  /// Of songs that have not been on view, the album is not known.
  private func mayHoldSeveralAlbums(_ ids: [RowID], cache: RowCache) -> Bool {
    if ids.count == 1, [.song, .album, .file].contains(ids[0].kind) { return false }
    var albums: Set<AlbumID?> = []
    for id in ids {
      guard case .song(let song) = cache[id] else { return true }
      albums.insert(song.albumID)
    }
    return albums.count > 1
  }

  private func name(of ids: [RowID], cache: RowCache) -> String {
    if ids.count == 1, let only = row(ids[0], from: cache) { return only.name }
    let isOfOneKind = ids.allSatisfy { $0.kind == ids[0].kind }
    return Wording.count(ids.count, isOfOneKind ? "\(ids[0].kind)" : "marked row")
  }

  /// Rows that are not entries are left out.
  func entryIDs(at positions: [Int]) -> Set<EntryID> {
    Set(positions.compactMap { rows[$0].entryID })
  }
}

extension Row {
  fileprivate var playlist: Playlist? {
    guard case .playlist(let playlist) = self else { return nil }
    return playlist
  }
}
