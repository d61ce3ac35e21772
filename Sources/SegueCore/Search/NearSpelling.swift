/// As an `EditTable`, but only up to two edits, and fast enough to try a whole vocabulary at a key.
struct NearSpelling {
  /// For some spelled letters, the beginnings of the typed word that are within no edit, one and
  /// two. Bit N stands for the first N typed letters.
  private struct Row {
    var exact: UInt64
    var withinOne: UInt64
    var withinTwo: UInt64
    /// The beginnings that end in the last spelled letter.
    var endings: UInt64 = 0

    func leastDistance(among beginnings: UInt64) -> Int {
      if exact & beginnings != 0 { return 0 }
      if withinOne & beginnings != 0 { return 1 }
      return withinTwo & beginnings != 0 ? 2 : NearSpelling.tooFar
    }
  }

  /// It stands for any greater distance too.
  static let tooFar: Int = 3

  private let typed: [UInt32]
  private let wholeWord: UInt64
  /// What has been spelled so far.
  private(set) var letters: [UInt32] = []
  /// One for each beginning of `letters`, after one in which nothing is near.
  private var rows: [Row] = [
    Row(exact: 0, withinOne: 0, withinTwo: 0),
    Row(exact: 0b1, withinOne: 0b11, withinTwo: 0b111),
  ]

  /// It may have up to 62 letters.
  init(of typed: [UInt32]) {
    self.typed = typed
    wholeWord = 1 << typed.count
  }

  var distance: Int { rows[rows.count - 1].leastDistance(among: wholeWord) }

  /// Adds a letter, and gives the least distance that any word starting this way can have.
  mutating func push(_ letter: UInt32) -> Int {
    let last = rows[rows.count - 1]
    let beforeLast = rows[rows.count - 2]
    var endings: UInt64 = 0
    for index in typed.indices where typed[index] == letter {
      endings |= 2 &<< UInt64(index)
    }
    let swappedEndings = (endings << 1) & last.endings

    func matching(_ reached: UInt64) -> UInt64 { (reached << 1) & endings }
    func edited(now: UInt64, last: UInt64, beforeLast: UInt64) -> UInt64 {
      let extra = last
      let wrong = last << 1
      let missing = now << 1
      let swapped = (beforeLast << 2) & swappedEndings
      return extra | wrong | missing | swapped
    }
    let exact = matching(last.exact)
    let withinOne =
      matching(last.withinOne) | edited(now: exact, last: last.exact, beforeLast: beforeLast.exact)
    let withinTwo =
      matching(last.withinTwo)
      | edited(now: withinOne, last: last.withinOne, beforeLast: beforeLast.withinOne)

    let row = Row(exact: exact, withinOne: withinOne, withinTwo: withinTwo, endings: endings)
    rows.append(row)
    letters.append(letter)
    return row.leastDistance(among: wholeWord | (wholeWord - 1))
  }

  /// Takes back all but the first letters.
  mutating func keep(_ count: Int) {
    while letters.count > count {
      letters.removeLast()
      rows.removeLast()
    }
  }
}
