/// The words of the library in sorted order, for finding what a mistyped one was meant to be.
package struct Vocabulary: Sendable {
  /// The values of a word's Unicode scalars.
  private typealias Letters = ArraySlice<UInt32>

  /// The sizes, in bytes, of the words that are kept.
  private static let wordSizes: ClosedRange<Int> = 2...60
  /// The lengths, in letters, of the typed words that are corrected.
  private static let typedLengths: ClosedRange<Int> = 1...40
  /// From this many letters on, a word may have two mistakes.
  private static let lengthForTwoEdits: Int = 7
  /// From this many letters on, a word that is still being typed may hold its mistake already.
  private static let lengthForPrefixEdit: Int = 5
  /// Each half of a word that lacks a space has at least this many letters.
  private static let shortestHalf: Int = 2
  private static let longestCorrectedPhrase: Int = 16
  private static let mostCorrections: Int = 120

  /// All the words, end to end.
  private var letters: [UInt32] = []
  /// Word N lies between bounds N and N + 1.
  private var bounds: [UInt32] = [0]
  /// How many letters each word begins with that the one before it does too.
  private var sharedCounts: [UInt8] = []

  package init() {}

  /// Words must come in the order of their bytes.
  package mutating func append(_ word: String) {
    let last = Int(bounds[max(0, count - 1)])..<letters.count
    for scalar in word.unicodeScalars { letters.append(scalar.value) }
    let comparable = min(last.count, letters.count - last.upperBound)
    let difference = (0..<comparable).first { offset in
      letters[last.lowerBound + offset] != letters[last.upperBound + offset]
    }
    sharedCounts.append(UInt8(clamping: difference ?? comparable))
    bounds.append(UInt32(letters.count))
  }

  /// The words of a full-text column that are worth correcting toward.
  package static func words(in indexed: [UInt8]) -> [ArraySlice<UInt8>] {
    indexed.split(separator: FoldedText.space).filter { word in
      guard wordSizes.contains(word.count) else { return false }
      return !word.allSatisfy(\.isASCIIDigit) && !isOneWideCharacter(word)
    }
  }

  /// Other readings of a term, those that assume the fewest mistakes first.
  package func corrections(of term: SearchQuery.Term) -> [Spelling] {
    let pieces = term.text.joined.split(separator: FoldedText.space).map(Array.init)
    if pieces.count > 1 { return Self.corrections(ofPhrase: pieces) }

    let typed = String(decoding: term.text.joined, as: UTF8.self).unicodeScalars.map(\.value)
    guard Self.typedLengths.contains(typed.count), !term.isPunctuation else { return [] }
    let near = words(near: typed, within: typed.count >= Self.lengthForTwoEdits ? 2 : 1)
    let withOneEdit = near.filter { $0.edits == 1 } + splits(of: typed)
    let withTwoEdits = near.filter { $0.edits == 2 }
    return Array((withOneEdit + withTwoEdits).prefix(Self.mostCorrections))
  }

  // MARK: Mistakes in a word

  /// Where spelling a word came to an end.
  private enum Descent {
    case wholeWord
    /// No word that begins with the spelled letters is near enough.
    case tooFar
    /// The spelled letters are as many as were typed, and near enough to stand for all the words
    /// that begin with them.
    case prefix
  }

  /// Walks the words as a tree of their shared beginnings, and leaves each branch as soon as it
  /// can hold nothing new.
  private func words(near typed: [UInt32], within limit: Int) -> [Spelling] {
    let prefixLength = typed.count >= Self.lengthForPrefixEdit ? typed.count : nil
    var spelled = NearSpelling(of: typed)
    var found: [Spelling] = []
    var index = 0
    while index < count {
      let word = word(at: index)
      switch Self.descend(to: word, in: &spelled, limit: limit, prefixLength: prefixLength) {
      case .wholeWord:
        if (1...limit).contains(spelled.distance) {
          found.append(
            Spelling(phrases: [Self.utf8(word)], isPrefix: false, edits: spelled.distance))
        }
        index += 1
      case .prefix:
        if spelled.distance == 1 {
          found.append(
            Spelling(phrases: [Self.utf8(spelled.letters[...])], isPrefix: true, edits: 1))
        }
        index = firstIndex(after: index, sharingFewerThan: spelled.letters.count)
      case .tooFar:
        index = firstIndex(after: index, sharingFewerThan: spelled.letters.count)
      }
    }
    return found
  }

  /// Spells a word, keeping the beginning that it shares with the last.
  private static func descend(
    to word: Letters, in spelled: inout NearSpelling, limit: Int, prefixLength: Int?
  ) -> Descent {
    let shortest = min(word.count, spelled.letters.count)
    var shared = 0
    while shared < shortest, word[word.startIndex + shared] == spelled.letters[shared] {
      shared += 1
    }
    spelled.keep(shared)
    for letter in word.dropFirst(shared) {
      if spelled.push(letter) > limit { return .tooFar }
      if spelled.letters.count == prefixLength, spelled.distance <= 1 { return .prefix }
    }
    return .wholeWord
  }

  /// Readings in which a space was left out.
  private func splits(of typed: [UInt32]) -> [Spelling] {
    let cuts = stride(from: Self.shortestHalf, through: typed.count - Self.shortestHalf, by: 1)
    return cuts.compactMap { cut in
      guard contains(typed[..<cut]), contains(typed[cut...]) else { return nil }
      let phrase = Self.utf8(typed[..<cut]) + [FoldedText.space] + Self.utf8(typed[cut...])
      return Spelling(phrases: [phrase], isPrefix: false, edits: 1)
    }
  }

  // MARK: Mistakes in a phrase

  /// In scripts without spaces each character is a word, so a mistake is a word that is swapped,
  /// missing, wrong or extra.
  private static func corrections(ofPhrase words: [[UInt8]]) -> [Spelling] {
    guard words.count <= longestCorrectedPhrase else { return [] }
    let gaps = words.indices.dropFirst()
    let swapped = gaps.map { gap in
      var reordered = words
      reordered.swapAt(gap - 1, gap)
      return spelling(ofRuns: [reordered[...]])
    }
    let missing = gaps.map { gap in spelling(ofRuns: [words[..<gap], words[gap...]]) }
    let wrongOrExtra = words.indices.map { index in
      spelling(ofRuns: [words[..<index], words[(index + 1)...]])
    }
    return swapped + missing + wrongOrExtra
  }

  /// Each run of words becomes a phrase.
  private static func spelling(ofRuns runs: [ArraySlice<[UInt8]>]) -> Spelling {
    let phrases = runs.map { Array($0.joined(separator: [FoldedText.space])) }
    return Spelling(phrases: phrases.filter { !$0.isEmpty }, isPrefix: true, edits: 1)
  }

  // MARK: The sorted words

  private var count: Int { bounds.count - 1 }

  private func word(at index: Int) -> Letters {
    letters[Int(bounds[index])..<Int(bounds[index + 1])]
  }

  private func contains(_ wanted: Letters) -> Bool {
    let index = (0..<count).partitionPoint { !word(at: $0).lexicographicallyPrecedes(wanted) }
    return index < count && word(at: index) == wanted
  }

  /// The first word that does not begin with so many letters of another.
  private func firstIndex(after index: Int, sharingFewerThan letterCount: Int) -> Int {
    (index + 1..<count).first { sharedCounts[$0] < letterCount } ?? count
  }

  // MARK: Bytes

  /// A character of three bytes, as those of the scripts without spaces are.
  private static func isOneWideCharacter(_ word: ArraySlice<UInt8>) -> Bool {
    let lowestLeadOfThreeBytes: UInt8 = 0xE0
    return word.count == 3 && word[word.startIndex] >= lowestLeadOfThreeBytes
  }

  private static func utf8(_ letters: Letters) -> [UInt8] {
    letters.compactMap(Unicode.Scalar.init).flatMap(\.utf8)
  }
}
