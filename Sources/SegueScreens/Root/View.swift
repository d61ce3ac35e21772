/// Draws the state.
package func view(_ state: ScreenState) -> CellGrid {
  let layout = state.layout
  let surroundings = state.surroundings
  let palette = surroundings.palette
  let tab = state.tabs.visible
  var grid = CellGrid(
    width: layout.screen.width,
    height: layout.screen.height,
    style: palette.text,
    isUnicode: state.appearance.isUnicode
  )

  tab.draw(in: layout.body, on: &grid, with: surroundings, hasFocus: state.dialog == nil)
  TabBar(current: state.tabs.current, surroundings: surroundings).draw(in: layout.tabBar, on: &grid)
  for rule in layout.rules {
    grid.fill(rule, with: "─", palette.muted)
  }
  let hints = tab.hints(with: surroundings)
  let help = tab.list.isTyping ? nil : surroundings.keys.hint(.keys, "help")
  state.footer.draw(hints: hints, help: help, in: layout.footer, on: &grid, palette)
  MiniPlayer(surroundings: surroundings).draw(in: layout.miniPlayer, on: &grid)

  if let dialog = state.dialog {
    grid.deactivate()
    if dialog.mayOverlapPicture, let picture = grid.picture {
      grid.fill(picture.rect, palette.text)
      grid.picture = nil
    }
    dialog.draw(in: layout.dialogArea, on: &grid, palette)
  }
  return grid
}
