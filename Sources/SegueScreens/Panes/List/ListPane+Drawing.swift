import SegueCore

extension ListPane {
  private static let mostQueuedShown: Int = 5

  /// - Parameter advice: What to say if the list is empty.
  func draw(
    in rect: Rect,
    on grid: inout CellGrid,
    with surroundings: Surroundings,
    hasFocus: Bool,
    whenEmpty advice: String
  ) {
    let palette = surroundings.palette
    let arrangement = PaneArrangement(self, in: rect, with: surroundings)
    var own = PageView(
      page, as: .active(id), titles: titles(through: pages.count - 1), surroundings)
    own.header.searchBox = searchBox
    own.header.showsCursor = hasFocus
    own.header.carriesMarks = carriesMarks
    own.advice = page.isSearch ? searchAdvice : [advice]
    // Of two frames, the one with the keys stands out.
    if arrangement.companion != nil { own.frameStyle = palette.accent }
    own.draw(in: arrangement.own, on: &grid)

    if let (companion, room) = arrangement.companion {
      if let view = view(of: companion, with: surroundings),
        let layout = arrangement.companionLayout(showing: view.page)
      {
        view.draw(in: layout, on: &grid)
      } else {
        grid.drawOutline(room, palette.border)
      }
    }
    if let card = arrangement.card {
      let inside = grid.drawOutline(card, palette.border).inset(left: 1, top: 1, right: 1)
      let banner = page.selectedRow(from: surroundings.rows).map { Banner($0, with: surroundings) }
      banner?.draw(in: inside, on: &grid, with: surroundings)
    }
  }

  private func view(of companion: PaneArrangement.Companion, with surroundings: Surroundings)
    -> PageView?
  {
    switch companion {
    case .parent(let index):
      return PageView(pages[index], as: .parent, titles: titles(through: index), surroundings)
    case .preview:
      guard let preview else { return nil }
      var view = PageView(preview, as: .preview, titles: [preview.title], surroundings)
      view.advice = ["There is nothing in it yet."]
      return view
    }
  }

  /// A search of everything is the same from every section, so it starts the trail anew.
  private func titles(through index: Int) -> [String] {
    let way = pages[...index]
    let start = way.lastIndex { $0.scope == .everything } ?? 0
    return way[start...].filter { $0.role != .filter }.map(\.title)
  }

  private var searchAdvice: [String] {
    guard page.query.filter.trimmed.isEmpty else {
      return [page.listing.doubt ?? "Nothing matches. Esc closes the search."]
    }
    let queued = page.queuedNames
    guard !queued.isEmpty else {
      return ["Type to search. Try artist:, album:, year:1990..1999 or is:favourite."]
    }
    return queued.suffix(Self.mostQueuedShown).map { "✓ " + $0 } + ["", "Type to queue another."]
  }
}
