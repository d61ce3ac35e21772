import SegueCore

/// The words in a page's frame: where it is, the search box, and a note such as its totals.
struct ListHeader {
  private static let leastSearchBoxWidth: Int = 22
  private static let titleSeparator: String = " › "

  let page: ListPage
  /// Of the pages on the way to it, its own last.
  var titles: [String]
  let surroundings: Surroundings
  /// While the search box has the keyboard.
  var searchBox: TextField?
  var showsCursor: Bool = false
  /// Whether marks that were made on other pages count.
  var carriesMarks: Bool = false
  /// False where a banner has the totals.
  var showsTotals: Bool = true

  private var palette: Palette { surroundings.palette }

  /// The note stands at the right if it fits there, and otherwise in the bottom edge.
  func draw(in layout: ListLayout, on grid: inout CellGrid) {
    let typesetter = grid.typesetter
    let note = note
    let noteWidth = typesetter.width(of: note.map(\.text).joined()) + 2
    let typedWidth = typesetter.width(of: page.query.filter) + 4
    let boxWidth = page.isSearch ? max(Self.leastSearchBoxWidth, typedWidth) : 0
    let titleWidth = typesetter.width(of: titles.last ?? "") + 3

    var rest = layout.header
    if titleWidth + boxWidth + noteWidth <= rest.width {
      rest = rest.inset(right: grid.putLabel(note, in: rest, .right, palette).width)
    } else if let frame = layout.frame {
      grid.putLabel(note, in: frame.bottomEdge, .right, palette)
    }
    let roomForTitles = rest.inset(right: min(boxWidth, rest.width * 2 / 3) + 1)
    rest = rest.inset(left: drawTitles(in: roomForTitles, on: &grid).width, right: 1)
    if page.isSearch {
      drawSearchBox(in: rest.inset(right: max(0, rest.width - typedWidth)), on: &grid)
    }
  }

  private func drawSearchBox(in rect: Rect, on grid: inout CellGrid) {
    let field = searchBox ?? TextField(page.query.filter)
    grid.fill(rect, palette.text)
    grid.put("/", palette.accent.bold, in: rect)
    field.draw(
      in: rect.inset(left: 2), on: &grid, style: palette.text.bold,
      hasFocus: showsCursor && searchBox != nil)
  }

  /// The way to the page, without as much of its start as does not fit.
  private func drawTitles(in rect: Rect, on grid: inout CellGrid) -> Rect {
    var titles = titles
    while titles.count > 1 {
      let trail = titles.joined(separator: Self.titleSeparator)
      if grid.typesetter.width(of: trail) + 2 <= rect.width { break }
      titles.removeFirst()
    }
    let above = titles.dropLast().map { StyledText($0 + Self.titleSeparator, palette.muted) }
    let own = StyledText(titles.last ?? "", palette.text.bold)
    return grid.putLabel(above + [own], in: rect, .left, palette)
  }

  private var note: [StyledText] {
    if !page.marks.isEmpty {
      return [StyledText("\(Wording.number(markCount)) marked", palette.accent)]
    }
    if let doubt = page.listing.doubt, !page.rows.isEmpty, !page.isAwaited {
      return [StyledText(doubt, palette.warning)]
    }
    guard let correction = page.listing.correction else {
      return [StyledText(summary, palette.muted)]
    }
    let isInstead = page.listing.isAllCorrected
    return [
      StyledText(isInstead ? "Searched for " : "Also searched for ", palette.muted),
      StyledText("“\(correction)”", palette.accent),
      StyledText(isInstead ? " instead" : "", palette.muted),
    ]
  }

  private var summary: String {
    let direction = page.query.isReversed ? ", reversed" : ""
    let order = page.query.order.map { "by \($0.rawValue)\(direction)" }
    if page.isSearch { return dotted([searchSummary, order]) }
    if page.scope == .queue { return queueSummary }
    if page.isAwaited { return "" }
    let totals = page.listing.totals?.summary ?? noun.map { Wording.count(rowCount, $0) }
    return dotted([albumCount, showsTotals ? totals : nil, order])
  }

  private var searchSummary: String? {
    if page.query.filter.isEmpty { return nil }
    return page.listing.isComplete ? Wording.count(rowCount, "result") : "many results"
  }

  private var queueSummary: String {
    let status = surroundings.status
    let songs = Wording.count(rowCount, "song")
    let length = surroundings.queueLength.flatMap { $0.total > 0 && rowCount > 0 ? $0 : nil }
    let total = length.map { Wording.span($0.total) }
    guard let position = status.entry.flatMap(status.queue.position(of:)) else {
      return dotted([songs, total])
    }
    let restOfSong = max(0, (status.duration ?? 0) - status.position)
    let left = length.map {
      Wording.span(($0.toCome + restOfSong) / status.effects.speed) + " left"
    }
    return dotted(["\(Wording.number(position + 1)) of \(songs)", total, left])
  }

  private var albumCount: String? {
    guard case .discography = page.scope, page.rows.first?.kind == .album else { return nil }
    return Wording.count(page.rows.count { $0.kind == .album }, "album")
  }

  private var markCount: Int {
    carriesMarks ? page.marks.rows.count + page.markedRange.count : page.targets.count
  }

  private var rowCount: Int {
    page.rows.count - page.listing.details.keys.count { $0.kind == .heading }
  }

  /// What its rows are counted as, for a list that has no totals of songs.
  private var noun: String? {
    switch page.scope {
    case .playlists: "playlist"
    case .artists: "artist"
    case .albums: "album"
    case .genres: "genre"
    case .composers: "composer"
    case .folders: "folder"
    case .stations: "station"
    case .sources: "source"
    case .skipped: "file"
    case .history: page.listing.isComplete ? "listen" : nil
    case .songs, .everything, .playlist, .artist, .artistNamed, .album, .genre, .queue: nil
    case .discography, .composer, .work, .duplicates, .songFolder, .folder, .paths: nil
    }
  }
}
