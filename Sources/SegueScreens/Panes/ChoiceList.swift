import SegueCore

/// A column of menu items to click on, with a bar over the selected one.
struct ChoiceList {
  private static let greatestKeysWidth: Int = 18

  /// A slice, whose indices are the items' positions in their whole menu.
  let items: ArraySlice<Menu.Item>
  let selection: Int
  /// Whether hints stand before the labels, as in a table of keys, and not after them.
  var showsKeysFirst: Bool = false

  func draw(in rect: Rect, on grid: inout CellGrid, _ palette: Palette) {
    let keysWidth = min(rect.width / 4, Self.greatestKeysWidth)
    for (offset, position) in items.indices.enumerated() {
      func shown(_ style: Style) -> Style {
        palette.style(style, isSelected: position == selection)
      }

      let item = items[position]
      let row = rect.row(offset)
      grid.fill(row, shown(palette.text))
      grid.makeClickable(row, as: .choice(position))
      var rest = row.inset(left: 1, right: 1)
      if showsKeysFirst {
        let keys = Self.keys(in: item.hint, within: keysWidth)
        let used = grid.put(keys, shown(palette.accent), in: rest)
        rest = rest.inset(left: max(keysWidth, used.width) + 1)
      } else {
        let used = grid.put(item.hint, shown(palette.muted), in: rest, .right)
        rest = rest.inset(right: used.width + 1)
      }
      grid.putWords(item.label, shown(palette.text), in: rest)
    }
  }

  /// The first of a hint's keys, and those of the others that fit.
  private static func keys(in hint: String, within width: Int) -> String {
    var kept = ""
    for key in hint.split(separator: " ") {
      if kept.isEmpty {
        kept += key
      } else if kept.count + key.count < width {
        kept += " " + key
      }
    }
    return kept
  }
}
