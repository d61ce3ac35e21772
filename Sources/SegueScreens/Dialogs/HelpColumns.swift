import SegueCore

/// The items of help under their headings, flowing from column to column and shown a page of
/// columns at a time.
struct HelpColumns {
  /// Some items of one topic, and the line in their column that has its heading.
  private struct Block {
    let items: ArraySlice<Menu.Item>
    let top: Int
  }

  /// A heading with fewer items than this below it starts the next column instead.
  private static let leastItemsUnderHeading: Int = 2

  private var columns: [[Block]] = [[]]

  init(_ items: [Menu.Item], height: Int) {
    var rest = items[...]
    var top = 0
    while let first = rest.first {
      let ofTopic = rest.prefix { $0.topic == first.topic }
      let room = height - top - 1
      if top > 0, room < min(ofTopic.count, Self.leastItemsUnderHeading) {
        columns.append([])
        top = 0
        continue
      }
      let block = Block(items: ofTopic.prefix(max(1, room)), top: top)
      columns[columns.count - 1].append(block)
      rest = rest.dropFirst(block.items.count)
      // The heading, and a blank line before the next.
      top += block.items.count + 2
    }
  }

  /// Draws the page that has the selection.
  func draw(count: Int, in rect: Rect, selection: Int, on grid: inout CellGrid, _ palette: Palette)
  {
    let selected = columns.firstIndex { $0.contains { $0.items.indices.contains(selection) } } ?? 0
    var column = rect
    column.width = rect.width / count
    for blocks in columns.dropFirst(selected / count * count).prefix(count) {
      for block in blocks {
        let heading = block.items.first?.topic?.rawValue ?? ""
        grid.put(heading, palette.text.bold, in: column.row(block.top).inset(left: 1))
        let choices = ChoiceList(items: block.items, selection: selection, showsKeysFirst: true)
        choices.draw(in: column.inset(top: block.top + 1), on: &grid, palette)
      }
      column.x += column.width
    }
  }
}
