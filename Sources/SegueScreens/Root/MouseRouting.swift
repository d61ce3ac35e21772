import SegueCore

/// The mouse acts on whatever was drawn under it.
extension ScreenState {
  mutating func route(_ event: Mouse) {
    switch event.action {
    case .scrollUp: scroll(by: -1, atX: event.x)
    case .scrollDown: scroll(by: 1, atX: event.x)
    case .press: click(x: event.x, y: event.y)
    case .drag: drag(toX: event.x, y: event.y)
    case .release: mouse.draggedEntry = nil
    }
  }

  private mutating func scroll(by notches: Int, atX x: Int) {
    if dialog != nil {
      return pressInDialog(.special(notches < 0 ? .up : .down))
    }
    let rect = listRect
    tabs.list.scroll(by: notches, atX: x, in: rect, with: surroundings)
  }

  private mutating func click(x: Int, y: Int) {
    guard let region = view(self).region(atX: x, y: y) else {
      if dialog?.holdsTyping == false { dialog = nil }
      return
    }
    let isDouble = mouse.click(region.rect, at: surroundings.now)
    let rect = listRect
    switch region.target {
    case .tab(let tab):
      show(tab)
    case .section(let position):
      show(LibrarySection.allCases[position])
    case .commandLine(let line):
      perform(line: line)
    case .seekBar:
      seek(toColumn: x, of: region.rect)
    case .choice(let position):
      let requests = dialog?.click(choice: position)
      carryOut(requests ?? tabs.sync.click(choice: position, with: surroundings))
    case .row(let position, let pane):
      guard pane == tabs.list.id else { return }
      let row = tabs.list.page.rows[position]
      mouse.draggedEntry = row.kind == .entry ? row : nil
      carryOut(tabs.list.click(row: position, isDouble: isDouble, in: rect, with: surroundings))
    case .rowBeside(let position):
      tabs.list.click(rowBeside: position, in: rect, with: surroundings)
    }
  }

  private mutating func drag(toX x: Int, y: Int) {
    guard let entry = mouse.draggedEntry, !isListBusy else { return }
    let target = view(self).region(atX: x, y: y)?.target
    guard case .row(let position, of: tabs.list.id) = target else { return }
    carryOut(tabs.list.page.drag(entry, to: position))
  }

  private mutating func seek(toColumn x: Int, of bar: Rect) {
    guard let duration = surroundings.status.duration else { return }
    let middleOfCell = Double(x - bar.x) + 0.5
    let fraction = middleOfCell / Double(bar.width)
    perform(.playback(.seek(.to(duration * fraction))))
  }
}
