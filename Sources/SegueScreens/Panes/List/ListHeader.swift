import SegueCore

/// The line above a list: where it is on the left, and on the right its totals and the search box.
struct ListHeader {
  private static let leastSearchBoxWidth: Int = 28
  /// The summary leaves this much for the pages' titles.
  private static let widthKeptForTitles: Int = 14
  /// With more room than this, a search's count of results comes before the titles.
  private static let widthForWholeResultCount: Int = 30
  private static let titleSeparator: String = " › "

  private let pane: ListPane
  private let page: ListPage
  private let sections: SectionBar?
  private let status: PlayerStatus
  private let palette: Palette

  init(_ pane: ListPane, sections: SectionBar?, surroundings: Surroundings) {
    self.pane = pane
    self.sections = sections
    page = pane.page
    status = surroundings.status
    palette = surroundings.palette
  }

  func draw(in rect: Rect, on grid: inout CellGrid, hasFocus: Bool) {
    var rest = rect.inset(left: 1, right: 2)
    if page.isSearch {
      rest = drawSearchBox(in: rest, on: &grid, hasFocus: hasFocus)
      if let doubt = page.listing.doubt, !page.rows.isEmpty, !page.isAwaited {
        grid.put(doubt, palette.warning, in: rest)
        return
      }
      if let correction = page.listing.correction {
        return drawCorrection(correction, in: rest, on: &grid)
      }
    }
    rest = drawSummary(in: rest, on: &grid)
    if let sections {
      sections.draw(in: rest, on: &grid, palette)
    } else {
      drawTitles(in: rest, on: &grid)
    }
  }

  /// Draws at the right, and gives the room that is left.
  private func drawSearchBox(in rect: Rect, on grid: inout CellGrid, hasFocus: Bool) -> Rect {
    let width = min(rect.width, max(Self.leastSearchBoxWidth, rect.width * 2 / 5))
    let box = rect.inset(left: rect.width - width)
    let field = pane.searchBox ?? TextField(page.query.filter)
    let showsCursor = hasFocus && pane.isTyping
    grid.put("/", palette.accent.bold, in: box)
    field.draw(in: box.inset(left: 2), on: &grid, style: palette.text.bold, hasFocus: showsCursor)
    return rect.inset(right: width + 2)
  }

  private func drawCorrection(_ correction: String, in rect: Rect, on grid: inout CellGrid) {
    let isInstead = page.listing.isAllCorrected
    let sentence = [
      StyledText(isInstead ? "Searched for " : "Also searched for ", palette.muted),
      StyledText("“\(correction)”", palette.accent),
      StyledText(isInstead ? " instead" : "", palette.muted),
    ]
    grid.put(sentence, in: rect)
  }

  /// Draws as many of its parts as fit at the right, and gives the room that is left.
  private func drawSummary(in rect: Rect, on grid: inout CellGrid) -> Rect {
    let hasMarks = !page.marks.isEmpty
    let countsResults = page.isSearch && rect.width > Self.widthForWholeResultCount
    var parts = summary.split(separator: " · ").map(String.init)
    if !hasMarks, !countsResults {
      let room = rect.width - (sections?.fullWidth ?? Self.widthKeptForTitles)
      while !parts.isEmpty, grid.typesetter.width(of: dotted(parts)) > room {
        parts.removeLast()
      }
    }
    guard !parts.isEmpty else { return rect }
    let used = grid.put(dotted(parts), hasMarks ? palette.accent : palette.muted, in: rect, .right)
    return rect.inset(right: used.width + 2)
  }

  /// The way to the visible page, without as much of its start as does not fit.
  private func drawTitles(in rect: Rect, on grid: inout CellGrid) {
    var titles = pane.pages.filter { $0.role != .filter }.map(\.title)
    while titles.count > 1 {
      let trail = titles.joined(separator: Self.titleSeparator)
      if grid.typesetter.width(of: trail) <= rect.width { break }
      titles.removeFirst()
    }
    let above = titles.dropLast().map { StyledText($0 + Self.titleSeparator, palette.muted) }
    grid.put(above + [StyledText(titles.last ?? "", palette.text.bold)], in: rect)
  }

  private var summary: String {
    if !page.marks.isEmpty { return "\(Wording.number(markCount)) marked" }
    if page.isSearch { return searchSummary }
    if page.scope == .queue { return queueSummary }
    if page.isAwaited { return "" }
    let totals = page.listing.totals?.summary ?? noun.map { Wording.count(rowCount, $0) }
    let direction = page.query.isReversed ? ", reversed" : ""
    return dotted([totals, page.query.order.map { "by \($0.rawValue)\(direction)" }])
  }

  private var searchSummary: String {
    if page.query.filter.isEmpty { return "" }
    return page.listing.isComplete ? Wording.count(rowCount, "result") : "many results"
  }

  private var queueSummary: String {
    let songs = Wording.count(rowCount, "song")
    guard let position = status.entry.flatMap(status.queue.position(of:)) else { return songs }
    return "\(Wording.number(position + 1)) of \(songs)"
  }

  private var markCount: Int {
    pane.carriesMarks ? page.marks.rows.count + page.markedRange.count : page.targets.count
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
    case .sources: "source"
    case .skipped: "file"
    case .songs, .everything, .playlist, .artist, .artistNamed, .album, .genre, .queue: nil
    case .composer, .work, .duplicates, .folder, .paths: nil
    }
  }
}
