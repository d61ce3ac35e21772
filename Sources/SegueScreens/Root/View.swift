/// Draws the state.
package func view(_ state: ScreenState) -> CellGrid {
  let layout = state.layout
  let palette = state.surroundings.palette
  var grid = CellGrid(
    width: layout.screen.width,
    height: layout.screen.height,
    style: palette.text,
    isUnicode: state.appearance.isUnicode
  )

  if state.isFilledByVideo {
    drawVideo(of: state, on: &grid)
  } else {
    drawTabs(of: state, on: &grid)
  }
  if let dialog = state.dialog {
    grid.deactivate()
    dialog.draw(in: layout.dialogArea, on: &grid, palette)
  }
  grid.dropCoveredPictures()
  return grid
}

private func drawTabs(of state: ScreenState, on grid: inout CellGrid) {
  let layout = state.layout
  let surroundings = state.surroundings
  let tab = state.tabs.visible
  tab.draw(in: layout.body, on: &grid, with: surroundings, hasFocus: state.dialog == nil)
  TabBar(current: state.tabs.current, surroundings: surroundings).draw(in: layout.tabBar, on: &grid)
  let hints = tab.hints(with: surroundings)
  let help = tab.list.isTyping ? nil : surroundings.keys.hint(.keys, "help")
  state.footer.draw(hints: hints, help: help, in: layout.footer, on: &grid, surroundings.palette)
  MiniPlayer(surroundings: surroundings).draw(in: layout.miniPlayer, on: &grid)
}

/// The last row stays, for a message or else the mini player.
private func drawVideo(of state: ScreenState, on grid: inout CellGrid) {
  let palette = state.surroundings.palette
  let lastRow = state.layout.miniPlayer
  VideoPane.draw(in: state.layout.screen.inset(bottom: 1), on: &grid, palette)
  if state.footer.hasMessage {
    state.footer.draw(hints: [], help: nil, in: lastRow, on: &grid, palette)
  } else {
    MiniPlayer(surroundings: state.surroundings).draw(in: lastRow, on: &grid)
  }
}
