/// The edit distance from a typed word to one that is spelled out letter by letter. An edit is a
/// wrong, missing or extra letter, or two that are swapped.
struct EditTable {
  private let typed: [UInt32]
  /// What has been spelled so far.
  private(set) var letters: [UInt32] = []
  /// Row by row, the distance from each beginning of `letters` to each beginning of `typed`. The
  /// first row and the first column are for no letters at all. Further rows are room to reuse.
  private var cells: [Int]

  init(typed: [UInt32]) {
    self.typed = typed
    cells = Array(0...typed.count)
  }

  var distance: Int { cells[letters.count * width + typed.count] }

  private var width: Int { typed.count + 1 }

  /// Adds a letter, and gives the least distance that any word starting this way can have.
  @discardableResult
  mutating func push(_ letter: UInt32) -> Int {
    let lastLetter = letters.last
    letters.append(letter)
    let row = letters.count * width
    let rowAbove = row - width
    let twoRowsAbove = rowAbove - width
    if cells.count == row { cells += repeatElement(0, count: width) }
    var least = letters.count
    cells[row] = least
    for column in 1..<width {
      let typedLetter = typed[column - 1]
      let ifReplaced = cells[rowAbove + column - 1] + (typedLetter == letter ? 0 : 1)
      let ifMissing = cells[rowAbove + column] + 1
      let ifExtra = cells[row + column - 1] + 1
      var best = min(ifReplaced, min(ifMissing, ifExtra))
      let isSwap = column > 1 && typed[column - 2] == letter && typedLetter == lastLetter
      if isSwap { best = min(best, cells[twoRowsAbove + column - 2] + 1) }
      cells[row + column] = best
      least = min(least, best)
    }
    return least
  }

  /// Takes back all but the first letters.
  mutating func keep(_ count: Int) {
    letters.removeLast(letters.count - count)
  }
}
