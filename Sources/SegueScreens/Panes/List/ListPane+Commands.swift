import SegueCore

/// What keys and the mouse do in a list pane.
extension ListPane {
  private static let rowsPerScrollStep: Int = 3

  mutating func perform(
    _ command: ListCommand, in rect: Rect, with surroundings: Surroundings
  ) -> [Request] {
    let arrangement = PaneArrangement(self, in: rect, with: surroundings)
    let isOnWall = arrangement.own.wall != nil
    switch command {
    case .move(let movement):
      page.move(movement, in: arrangement.own.viewport(of: page, with: surroundings))
    case .left where isOnWall: page.select(page.selection - 1)
    case .right where isOnWall: page.select(page.selection + 1)
    case .left, .back: goBack()
    case .right: return openSelection(orPlay: false, in: rect, with: surroundings)
    case .openOrPlay: return openSelection(orPlay: true, in: rect, with: surroundings)
    case .otherPane:
      let goesIn = page.listsCollections || isAtRoot
      return perform(goesIn ? .right : .back, in: rect, with: surroundings)
    case .jump(let initial): return [.effect(.findRows(initial, in: page.query))]
    case .mark: toggleMark()
    case .markRange: toggleRange()
    case .markAll: return toggleAllMarks()
    case .act(let action): return page.act(action, with: surroundings)
    case .sort(let order): return sort(by: order)
    case .save: return [.openDialog(page.savePrompt(with: surroundings))]
    }
    return []
  }

  /// Selects a row. A double click also opens or plays it.
  mutating func click(
    row: Int, isDouble: Bool, in rect: Rect, with surroundings: Surroundings
  ) -> [Request] {
    page.select(row)
    return isDouble ? openSelection(orPlay: true, in: rect, with: surroundings) : []
  }

  /// Gives the keys to the page beside the one that has them, and selects a row there.
  mutating func click(rowBeside row: Int, in rect: Rect, with surroundings: Surroundings) {
    switch PaneArrangement(self, in: rect, with: surroundings).companion?.page {
    case nil: return
    case .preview: if let preview { push(preview) }
    case .parent(let index): closePages(after: index)
    }
    page.select(row)
  }

  /// Turns the wheel by a notch, with the pointer in a column: 1 is down and -1 is up. The page that
  /// another was opened from cannot move under it, so it takes the keys back first.
  mutating func scroll(by notches: Int, atX x: Int, in rect: Rect, with surroundings: Surroundings)
  {
    var arrangement = PaneArrangement(self, in: rect, with: surroundings)
    if case (.parent(let index), let room)? = arrangement.companion, x < room.right {
      closePages(after: index)
      arrangement = PaneArrangement(self, in: rect, with: surroundings)
    }
    let step = notches * (arrangement.own.wall == nil ? Self.rowsPerScrollStep : 1)
    if let shown = preview, let layout = arrangement.companionLayout(showing: shown),
      x >= layout.header.x
    {
      preview?.scroll(by: step, in: layout.viewport(of: shown, with: surroundings))
    } else {
      page.scroll(by: step, in: arrangement.own.viewport(of: page, with: surroundings))
    }
  }

  private mutating func closePages(after index: Int) {
    while pages.count > index + 1 { closePage() }
  }

  mutating func openSelection(
    orPlay plays: Bool, in rect: Rect, with surroundings: Surroundings
  ) -> [Request] {
    guard let id = page.selectedID else { return [] }
    if page.selectedContent?.kind == .song {
      guard plays else { return [] }
      if queuesOnEnter { return page.act(.append, with: surroundings) }
      return [.perform(.queue(commandToPlay(from: id)))]
    }
    let row = page.selectedRow(from: surroundings.rows)
    let isWide = splits && PaneArrangement.hasRoomForTwo(rect)
    if let preview, preview.opener?.id == id {
      push(preview)
    } else if let inside = ListPage(opening: id, row, isWide: isWide, with: surroundings) {
      push(inside)
    } else if plays, case .item(let file) = row {
      return [.perform(.queue(.play(.locations([.file(file.path)]))))]
    }
    return []
  }

  private func commandToPlay(from row: RowID) -> QueueCommand {
    if page.scope == .queue, let entry = row.entryID { return .jump(.ids([entry])) }
    if page.listing.isDrawnAtRandom {
      return .play(.rows(page.rows.filter { $0.kind == .song }), from: row)
    }
    return .play(.list(page.query), from: row)
  }

  private mutating func toggleMark() {
    guard let row = page.selectedID else { return }
    page.marks = page.marks.toggling(row)
    page.select(page.selection + 1)
  }

  private mutating func toggleRange() {
    guard let row = page.selectedID else { return }
    if page.marks.rangeStart == nil {
      page.marks.rangeStart = row
    } else {
      page.closeRange()
    }
  }

  private mutating func toggleAllMarks() -> [Request] {
    guard let row = page.selectedID else { return [] }
    guard page.listing.isComplete else {
      page.awaitWholeList(keeping: row)
      return [.retryWhenLoaded(.markAll)]
    }
    page.toggleAllMarks()
    return []
  }

  /// The order of a search is not remembered.
  private mutating func sort(by order: String) -> [Request] {
    let setting = SavedSettings.Name.order(of: page.scope)
    let isSearchOfAll = page.scope == .everything && !page.query.filter.trimmed.isEmpty
    guard setting != nil || isSearchOfAll else { return [.say("This list keeps its own order")] }
    if order.isEmpty {
      return [.openDialog(Menu.orders(for: page.query, offeringOwnOrder: !isAtRoot))]
    }
    do {
      try page.sort(by: order)
      guard let setting, !page.isSearch else { return [] }
      return [.remember(setting, order.lowercased())]
    } catch {
      return [.warn(Failure(error).message)]
    }
  }
}
