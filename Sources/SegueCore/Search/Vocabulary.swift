/// One way to read a search term: phrases of folded words, all of which must be there.
package struct Spelling: Equatable, Sendable {
  package var phrases: [[UInt8]]
  package var isPrefix: Bool
  /// How many typing mistakes this reading assumes.
  package var edits: Int = 0

  package var asWholeWords: Spelling { Spelling(phrases: phrases, isPrefix: false, edits: edits) }
}

extension SearchQuery.Term {
  /// The term as it was typed, with and without its punctuation.
  package var spellings: [Spelling] {
    [text.joined, text.parts].uniqued().map { Spelling(phrases: [$0], isPrefix: isPrefix) }
  }
}

/// The words of the library in sorted order, for finding what a mistyped one was meant to be.
package struct Vocabulary: Sendable {
  private var letters: [UInt32] = []
  private var ends: [UInt32] = [0]

  package init() {}

  /// Words must come in the order of their bytes.
  package mutating func append(_ word: String) {
    letters += word.unicodeScalars.lazy.map(\.value)
    ends.append(UInt32(letters.count))
  }

  /// The words of a full-text column that are worth correcting toward.
  package static func words(in indexed: [UInt8]) -> [ArraySlice<UInt8>] {
    indexed.split(separator: FoldedText.space).filter { word in
      (2...60).contains(word.count) && !word.allSatisfy(\.isASCIIDigit)
        && !(word.count == 3 && word[word.startIndex] >= 0xE0)
    }
  }

  /// Other readings of a term: with one mistake, or two from seven letters on.
  package func corrections(of term: SearchQuery.Term) -> [Spelling] {
    let pieces = term.text.joined.split(separator: FoldedText.space).map(Array.init)
    if pieces.count > 1 { return Self.corrections(ofPhrase: pieces) }
    let typed = String(decoding: term.text.joined, as: UTF8.self).unicodeScalars.map(\.value)
    guard (1...40).contains(typed.count), !term.isPunctuation else { return [] }
    let near = words(near: typed, within: typed.count >= 7 ? 2 : 1)
    return Array(
      (near.filter { $0.edits == 1 } + splits(of: typed) + near.filter { $0.edits == 2 }).prefix(
        120))
  }

  private var count: Int { ends.count - 1 }
  private func word(_ index: Int) -> ArraySlice<UInt32> {
    letters[Int(ends[index])..<Int(ends[index + 1])]
  }

  /// Walks the words as a tree of their shared beginnings, leaving each branch once it is too far from `typed`.
  private func words(near typed: [UInt32], within limit: Int) -> [Spelling] {
    var table = EditTable(typed: typed)
    var found: [Spelling] = []
    var index = 0
    while index < count {
      let word = word(index)
      var shared = 0
      while shared < min(word.count, table.letters.count),
        word[word.startIndex + shared] == table.letters[shared]
      {
        shared += 1
      }
      table.keep(shared)
      var leavesBranch = false
      for letter in word.dropFirst(shared) where !leavesBranch {
        leavesBranch = table.push(letter) > limit
        // A word still being typed may hold its mistake already.
        if !leavesBranch, typed.count >= 5, table.letters.count == typed.count, table.distance <= 1
        {
          if table.distance == 1 {
            found.append(Spelling(phrases: [Self.utf8(table.letters)], isPrefix: true, edits: 1))
          }
          leavesBranch = true
        }
      }
      if !leavesBranch, (1...limit).contains(table.distance) {
        found.append(Spelling(phrases: [Self.utf8(word)], isPrefix: false, edits: table.distance))
      }
      index = leavesBranch ? firstIndex(from: index) { !$0.starts(with: table.letters) } : index + 1
    }
    return found
  }

  /// Readings in which a space was left out.
  private func splits(of typed: [UInt32]) -> [Spelling] {
    (2..<max(2, typed.count - 1)).filter { contains(typed[..<$0]) && contains(typed[$0...]) }.map {
      Spelling(
        phrases: [Self.utf8(typed[..<$0]) + [FoldedText.space] + Self.utf8(typed[$0...])],
        isPrefix: false, edits: 1)
    }
  }

  private func contains(_ wanted: ArraySlice<UInt32>) -> Bool {
    let index = firstIndex(from: 0) { !$0.lexicographicallyPrecedes(wanted) }
    return index < count && word(index) == wanted
  }

  /// The first word that passes a test which all later words pass too. It gallops, as most answers are near.
  private func firstIndex(from start: Int, where passes: (ArraySlice<UInt32>) -> Bool) -> Int {
    var (low, step) = (start, 1)
    while low + step < count, !passes(word(low + step)) { (low, step) = (low + step, step * 2) }
    return (low..<min(count, low + step)).partitionPoint(where: { passes(word($0)) })
  }

  /// In scripts without spaces each character is a word, so a mistake is a word wrong, missing, extra or swapped.
  private static func corrections(ofPhrase pieces: [[UInt8]]) -> [Spelling] {
    guard pieces.count <= 16 else { return [] }
    func spelling(_ runs: ArraySlice<[UInt8]>...) -> Spelling {
      let phrases = runs.filter { !$0.isEmpty }.map {
        Array($0.joined(separator: [FoldedText.space]))
      }
      return Spelling(phrases: phrases, isPrefix: true, edits: 1)
    }
    let swapped = pieces.indices.dropFirst().map { index in
      var copy = pieces
      copy.swapAt(index - 1, index)
      return spelling(copy[...])
    }
    return swapped + pieces.indices.dropFirst().map { spelling(pieces[..<$0], pieces[$0...]) }
      + pieces.indices.map { spelling(pieces[..<$0], pieces[($0 + 1)...]) }
  }

  private static func utf8(_ letters: some Sequence<UInt32>) -> [UInt8] {
    letters.compactMap(Unicode.Scalar.init).flatMap(\.utf8)
  }
}
