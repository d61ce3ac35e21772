import SegueCore

/// The cover and particulars above an album's songs.
struct AlbumBanner {
  private let albumRow: RowID
  /// The cover is that of the album's first song.
  private let firstSongRow: RowID?

  /// Nil for a page that is not an album's.
  init?(_ page: ListPage) {
    guard case .album(let id) = page.scope else { return nil }
    albumRow = RowID.album(id)
    // The first row may be a disc's heading.
    firstSongRow = page.rows.prefix(2).first { $0.kind == .song }
  }

  /// The rows that it is drawn from.
  var rowIDs: [RowID] { [albumRow, firstSongRow].compactMap { $0 } }

  func coverSong(from cache: RowCache) -> Song? {
    guard let firstSongRow, case .song(let song) = cache[firstSongRow] else { return nil }
    return song
  }

  func draw(in rect: Rect, on grid: inout CellGrid, with surroundings: Surroundings) {
    guard case .album(let album) = surroundings.rows[albumRow] else { return }
    let palette = surroundings.palette
    let song = coverSong(from: surroundings.rows)
    let cover = CoverPane.square(x: rect.x, y: rect.y, height: rect.height)
    CoverPane(song: song).draw(in: cover, on: &grid, with: surroundings)

    let text = rect.inset(left: cover.width + CoverPane.gap, top: 1)
    let year = album.year.map(String.init)
    let isYearInEdition = year.map { album.edition?.contains($0) == true } ?? false
    let facts = dotted([isYearInEdition ? nil : year, song?.tags.genre, album.totals.summary])
    grid.put(album.title, palette.text.bold, in: text.row(0))
    grid.put(album.artist ?? "", palette.accent, in: text.row(1))
    grid.put(facts, palette.muted, in: text.row(3))
    grid.put(album.edition ?? "", palette.muted, in: text.row(4))
  }
}
