import SegueCore

/// The widest text that each column of a page has had in view. Columns only grow, so that they
/// stand still as the list scrolls.
struct ContentWidths: Sendable {
  /// The rows that were measured last.
  var measuredRows: [RowID] = []
  private var widths: [TableColumn.Content: Int] = [:]

  subscript(content: TableColumn.Content) -> Int { widths[content] ?? 0 }

  mutating func note(_ width: Int, in content: TableColumn.Content) {
    if width > self[content] { widths[content] = width }
  }
}

/// Gives a table's columns the width that their text needs, or a fair part of it.
struct ColumnLayout {
  /// A column with the cells that it has in the table's first row.
  struct Placed {
    let column: TableColumn
    /// Among all the columns, whether or not they are shown.
    let index: Int
    let rect: Rect
  }

  static let gap: Int = 2
  /// The eye can follow a row across this much more than a column needs.
  private static let mostSlack: Int = 12
  /// A column that one long name has made wider than this is padded no further.
  private static let widestPadded: Int = 56
  /// So little room to spare is used up, since a table looks better that fills its frame.
  private static let mostSpareToFill: Int = 48

  private(set) var placed: [Placed] = []

  /// A column that has nothing in it is left out.
  init(_ columns: [TableColumn], needing contents: ContentWidths, in table: Rect) {
    let indices = columns.indices.filter { index in
      columns[index].minimumTableWidth <= table.width && contents[columns[index].content] > 0
    }
    let shown = indices.map { columns[$0] }
    let needs = shown.map { max(contents[$0.content], $0.title.count) }
    let room = table.width - Self.gap * (shown.count - 1)
    let widths = Self.widths(needing: needs, shares: shown.map(\.share), in: room)
    var x = table.x
    for (index, width) in zip(indices, widths) {
      let rect = Rect(x: x, y: table.y, width: min(width, table.right - x), height: 1)
      placed.append(Placed(column: columns[index], index: index, rect: rect))
      x += width + Self.gap
    }
  }

  private static func widths(needing needs: [Int], shares: [Int], in room: Int) -> [Int] {
    let spare = room - needs.reduce(0, +)
    if spare >= 0 { return widened(needs, shares: shares, by: spare) }
    return narrowed(needs, shares: shares, by: -spare)
  }

  /// The columns of words get equal parts of the room to spare.
  private static func widened(_ needs: [Int], shares: [Int], by allSpare: Int) -> [Int] {
    let flexible = needs.indices.filter { shares[$0] > 0 }
    var widths = needs
    var spare = allSpare
    if spare > mostSpareToFill { spare = min(spare, mostSlack * flexible.count) }
    for (done, index) in flexible.enumerated() {
      let slack = min(spare / (flexible.count - done), max(0, widestPadded - needs[index]))
      widths[index] += slack
      spare -= slack
    }
    return widths
  }

  /// The columns of words divide the room that the figures leave, by their shares.
  private static func narrowed(_ needs: [Int], shares: [Int], by excess: Int) -> [Int] {
    var flexible = needs.indices.filter { shares[$0] > 0 }
    // Those that need least for their share go first, and leave what they spare to the others.
    flexible.sort { needs[$0] * shares[$1] < needs[$1] * shares[$0] }
    let wanted: Int = flexible.map { needs[$0] }.reduce(0, +)
    var widths = needs
    var left = max(0, wanted - excess)
    var sharesLeft = shares.reduce(0, +)
    for index in flexible {
      widths[index] = min(needs[index], left * shares[index] / sharesLeft)
      left -= widths[index]
      sharesLeft -= shares[index]
    }
    return widths
  }
}
