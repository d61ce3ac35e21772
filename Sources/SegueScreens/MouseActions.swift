import SegueCore

struct MouseState: Sendable {
  var lastClick: (target: Target, time: Double)?
  /// The entry that is being dragged.
  var dragged: RowID?
}

extension ScreenState {
  private static let doubleClickSeconds: Double = 0.4

  mutating func handle(_ event: Mouse) {
    let region = view(self).regions.last { $0.rect.contains(x: event.x, y: event.y) }
    switch event.action {
    case .scrollUp, .scrollDown:
      let step = event.action == .scrollUp ? -1 : 1
      if dialog != nil { return pressInDialog(.special(step < 0 ? .up : .down)) }
      list.scroll(by: step * 3, height: listArea.height)
    case .release: mouse.dragged = nil
    case .drag:
      guard let dragged = mouse.dragged, case .row(let index) = region?.target,
        index != list.selection,
        list.selectedRow == dragged, !isListBusy
      else { return }
      moveEntries([dragged.id], to: index)
    case .press:
      guard let region else {
        if dialog?.holdsTyping == false { dialog = nil }
        return
      }
      let isDouble =
        mouse.lastClick.map {
          $0.target == region.target && now - $0.time < Self.doubleClickSeconds
        } ?? false
      mouse.lastClick = isDouble ? nil : (region.target, now)
      click(region, x: event.x, isDouble: isDouble)
    }
  }

  private mutating func click(_ region: CellGrid.Region, x: Int, isDouble: Bool) {
    switch region.target {
    case .tab(let tab): show(tab)
    case .section(let index): showSection(index)
    case .run(let line): perform(line: line)
    case .seek:
      let fraction = (Double(x - region.rect.x) + 0.5) / Double(region.rect.width)
      if let duration = status.duration { run(.playback(.seek(.to(duration * fraction)))) }
    case .choice(let index):
      if case .menu(var menu) = dialog {
        menu.selection = index
        dialog = .menu(menu)
        pressInDialog(.special(.enter))
      } else if let item = welcomeItems[safe: index] {
        choose(item.action)
      }
    case .row(let index):
      list.select(index)
      mouse.dragged = list.selectedRow?.kind == .entry ? list.selectedRow : nil
      if isDouble { open(orPlay: true) }
    }
  }
}
