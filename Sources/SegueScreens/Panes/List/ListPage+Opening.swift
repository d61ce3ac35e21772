import SegueCore

extension ListPage {
  /// The page that lies inside a row. Nil for a song, a file or a heading.
  ///
  /// An album, artist or genre opens by its id alone, even if `row` has yet to be fetched. In a
  /// pane that `isWide`, an artist opens to all their songs.
  init?(opening id: RowID, _ row: Row?, isWide: Bool, with surroundings: Surroundings) {
    let scope: ListQuery.Scope
    var title = row?.name ?? ""
    var playlist: Playlist?
    switch id.subject {
    case .album(let album):
      scope = .album(album)
    case .artist(let artist):
      scope = isWide ? .discography(artist) : .artist(artist)
    case .genre(let genre):
      scope = .genre(genre)
    case .composer(let composer):
      scope = .composer(composer)
    case .work(let work):
      scope = .work(work)
    case .playlist:
      guard case .playlist(let opened) = row else { return nil }
      scope = .playlist(opened.id)
      playlist = opened
    case .source, .folder, .file:
      if case .folder(let folder) = row {
        scope = .songFolder(folder.path)
      } else if case .source(let source) = row {
        scope = source.kind == .server ? .songFolder(source.path) : .folder(source.path)
        title = surroundings.abbreviated(source.path)
      } else if case .item(let item) = row, item.isFolder {
        scope = .folder(item.path)
      } else {
        return nil
      }
    case .song, .entry, .heading:
      return nil
    }
    self.init(surroundings.settings.query(for: scope), title: title, playlist: playlist)
    opener = (id, row)
  }
}
