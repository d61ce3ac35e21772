/// The edit distance from a typed word to one that is spelled out letter by letter. An edit is a
/// wrong, missing or extra letter, or two that are swapped.
struct EditTable {
  private let typed: [UInt32]
  /// What has been spelled so far.
  private var letters: [UInt32] = []
  /// Row by row, the distance from each beginning of `letters` to each beginning of `typed`. The
  /// first row and the first column are for no letters at all.
  private var cells: [Int]

  init(typed: [UInt32]) {
    self.typed = typed
    cells = Array(0...typed.count)
  }

  var distance: Int { cells[cells.count - 1] }

  private var width: Int { typed.count + 1 }

  mutating func push(_ letter: UInt32) {
    let row = cells.count
    let rowAbove = row - width
    let twoRowsAbove = rowAbove - width
    cells.append(letters.count + 1)
    for column in 1..<width {
      let typedLetter = typed[column - 1]
      let ifReplaced = cells[rowAbove + column - 1] + (typedLetter == letter ? 0 : 1)
      let ifMissing = cells[rowAbove + column] + 1
      let ifExtra = cells[row + column - 1] + 1
      var best = min(ifReplaced, ifMissing, ifExtra)
      let isSwap = column > 1 && typed[column - 2] == letter && typedLetter == letters.last
      if isSwap { best = min(best, cells[twoRowsAbove + column - 2] + 1) }
      cells.append(best)
    }
    letters.append(letter)
  }
}
