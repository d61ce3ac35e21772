/// Some of a query's terms, by their index.
struct TermSet: Equatable {
  /// Terms beyond this many do not count in ranking.
  static let capacity: Int = 62

  private var bits: Int = 0

  static func all(_ count: Int) -> TermSet {
    TermSet(bits: (1 << min(count, capacity)) - 1)
  }

  var isEmpty: Bool { bits == 0 }

  mutating func insert(_ index: Int) {
    bits |= 1 << index
  }

  func union(_ other: TermSet) -> TermSet {
    TermSet(bits: bits | other.bits)
  }
}

/// Which terms stand in one indexed text, and how much of it they account for.
struct Coverage {
  /// How well something stands in the text, worst first.
  private enum Presence: Comparable {
    case absent, asPrefix, whole
  }

  /// The terms that are there, if only as the start of a word.
  private(set) var found: TermSet = TermSet()
  /// The terms that are there as whole words.
  private(set) var whole: TermSet = TermSet()
  /// Whether the text opens with the first term.
  private(set) var opens: Bool = false
  /// How many of its words no term touches. Zero when no term is there.
  private(set) var spareWords: Int = 0
  /// Whether every word of it was typed whole.
  private(set) var isFull: Bool = false

  /// `punctuation` need not be there, but accounts for a word where it is.
  init(of text: [UInt8], by spellings: [Spelling], punctuation: [[UInt8]]) {
    var hits = punctuation.compactMap { IndexedText.find($0, in: text, isPrefix: false) }
    for (index, spelling) in spellings.prefix(TermSet.capacity).enumerated() {
      let earlierHits = hits.count
      let presence = Self.collectHits(of: spelling, in: text, into: &hits)
      if index == 0 { opens = hits[earlierHits...].contains { $0.range.lowerBound == 0 } }
      if presence != .absent { found.insert(index) }
      if presence == .whole { whole.insert(index) }
    }
    if !hits.isEmpty { measureWords(of: text, against: hits) }
  }

  /// A spelling is as present as the least present of its phrases.
  private static func collectHits(
    of spelling: Spelling, in text: [UInt8], into hits: inout [IndexedText.Hit]
  ) -> Presence {
    var least = Presence.whole
    for phrase in spelling.phrases {
      var best = Presence.absent
      var start = 0
      while let hit = IndexedText.find(phrase, in: text, isPrefix: spelling.isPrefix, from: start) {
        hits.append(hit)
        best = max(best, hit.isWhole ? .whole : .asPrefix)
        start = hit.range.upperBound
      }
      least = min(least, best)
    }
    return least
  }

  /// The text may hold two readings: the one that the terms cover better counts.
  private mutating func measureWords(of text: [UInt8], against hits: [IndexedText.Hit]) {
    spareWords = .max
    var spare = 0
    var isAllWhole = true
    for index in 0...text.count {
      let endsReading = index == text.count || text[index] == IndexedText.divider
      if endsReading {
        spareWords = min(spareWords, spare)
        isFull = isFull || isAllWhole
        spare = 0
        isAllWhole = true
      } else if IndexedText.startsWord(text, at: index) {
        let presence = Self.presence(ofWordAt: index, among: hits)
        if presence == .absent { spare += 1 }
        if presence != .whole { isAllWhole = false }
      }
    }
  }

  private static func presence(ofWordAt index: Int, among hits: [IndexedText.Hit]) -> Presence {
    var presence = Presence.absent
    for hit in hits where hit.range.contains(index) {
      if hit.isWhole { return .whole }
      presence = .asPrefix
    }
    return presence
  }
}
