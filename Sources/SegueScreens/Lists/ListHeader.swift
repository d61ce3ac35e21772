import SegueCore

extension ScreenState {
  /// The line above a list: where it is on the left, and on the right its totals or the search box.
  func drawListHeader(in rect: Rect, on grid: inout CellGrid, showsSections: Bool = false) {
    var rest = rect.inset(left: 1, right: 2)
    if list.isSearch {
      let box = rest.inset(left: rest.width - min(rest.width, max(28, rest.width * 2 / 5)))
      grid.put("/", palette.accent.bold, in: box)
      (searchBox ?? TextField(list.query.filter)).draw(
        in: box.inset(left: 2), on: &grid, style: palette.text.bold,
        isFocused: searchBox != nil && dialog == nil)
      rest = rest.inset(right: box.width + 2)
      if let correction = list.listing.correction {
        let words =
          list.listing.isAllCorrected ? ("Searched for ", " instead") : ("Also searched for ", "")
        grid.put(
          [
            Span(words.0, palette.muted), Span("“\(correction)”", palette.accent),
            Span(words.1, palette.muted),
          ],
          in: rest)
        return
      }
    }
    var parts = listSummary.split(separator: " · ")
    let room =
      list.isSearch && rest.width > 30 || list.hasMarks
      ? .max : rest.width - (showsSections ? 48 : 14)
    while !parts.isEmpty, grid.measure(parts.joined(separator: " · ")) > room { parts.removeLast() }
    if let summary = parts.joined(separator: " · ").nonEmpty {
      rest = rest.inset(
        right: grid.put(summary, list.hasMarks ? palette.accent : palette.muted, in: rest, .right)
          .width + 2)
    }
    if showsSections { return drawSections(in: rest, on: &grid) }
    let names = (stacks[tab] ?? []).filter { !$0.isSearch || $0.title == "Search" }.map(\.title)
    var above = names.dropLast()
    while !above.isEmpty,
      grid.measure((above + names.suffix(1)).joined(separator: " › ")) > rest.width
    {
      above.removeFirst()
    }
    grid.put(
      above.map { Span($0 + " › ", palette.muted) } + [Span(names.last ?? "", palette.text.bold)],
      in: rest)
  }

  private var listSummary: String {
    if list.hasMarks {
      return
        "\(Wording.number(tab == .sync ? list.marks.count + list.range.count : list.targets.count)) marked"
    }
    let count = list.rows.count - list.listing.details.keys.count { $0.kind == .heading }
    if list.isSearch {
      return list.query.filter.isEmpty
        ? "" : list.listing.isComplete ? Wording.count(count, "result") : "many results"
    }
    if list.query.scope == .queue {
      return
        (status.entry.flatMap(status.queue.position(of:)).map { "\(Wording.number($0 + 1)) of " }
        ?? "")
        + Wording.count(count, "song")
    }
    let nouns: [ListQuery.Scope: String] = [
      .playlists: "playlist", .artists: "artist", .albums: "album", .genres: "genre",
      .sources: "source",
      .skipped: "file",
    ]
    let totals =
      list.listing.totals?.summary ?? nouns[list.query.scope].map { Wording.count(count, $0) }
    let order = list.query.order.map {
      "by " + $0.rawValue + (list.query.isReversed ? ", reversed" : "")
    }
    return list.isAwaited ? "" : [totals, order].compactMap(\.self).joined(separator: " · ")
  }
}
