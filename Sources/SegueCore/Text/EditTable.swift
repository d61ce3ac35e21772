/// The edit distance (wrong, missing, extra or swapped letters) from a typed word to one spelled letter by letter.
struct EditTable {
  private let typed: [UInt32]
  private(set) var letters: [UInt32] = []
  private var cells: [Int]

  init(typed: [UInt32]) {
    self.typed = typed
    cells = Array(0...typed.count)
  }

  var distance: Int { cells[cells.count - 1] }

  /// Adds a letter, and gives the least distance that any word starting this way can have.
  @discardableResult
  mutating func push(_ letter: UInt32) -> Int {
    let width = typed.count + 1
    let above = cells.count - width
    var least = letters.count + 1
    cells.append(least)
    for column in 1..<max(1, width) {
      let replaced = cells[above + column - 1] + (typed[column - 1] == letter ? 0 : 1)
      var best = min(replaced, cells[above + column] + 1, cells[cells.count - 1] + 1)
      if column > 1, typed[column - 2] == letter, typed[column - 1] == letters.last {
        best = min(best, cells[above - width + column - 2] + 1)
      }
      cells.append(best)
      least = min(least, best)
    }
    letters.append(letter)
    return least
  }

  mutating func keep(_ count: Int) {
    cells.removeLast((letters.count - count) * (typed.count + 1))
    letters.removeLast(letters.count - count)
  }
}
