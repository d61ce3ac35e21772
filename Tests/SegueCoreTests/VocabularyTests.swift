import Testing

@testable import SegueCore

@Suite struct VocabularyTests {
  private func corrections(of text: String) throws -> [String] {
    var vocabulary = Vocabulary()
    for word in ["extraordinary", "high", "highway", "lantern", "song", "way"] {
      vocabulary.append(word)
    }
    let term = try #require(SearchQuery(text).wanted.first)
    return vocabulary.corrections(of: term).map { spelling in
      spelling.phrases.map { String(decoding: $0, as: UTF8.self) }.joined(separator: "…")
    }
  }

  @Test(arguments: ["sung", "son", "soong", "snog"])
  func aWrongMissingExtraOrSwappedLetterIsCorrected(typed: String) throws {
    #expect(try corrections(of: typed) == ["song"])
  }

  @Test func theQuickDistanceIsThatOfTheFullTable() {
    var random = SeededRandom(seed: 1)
    func word() -> [UInt32] {
      (0..<Int.random(in: 1...7, using: &random)).map { _ in
        UInt32.random(in: 0..<3, using: &random)
      }
    }
    for _ in 0..<2000 {
      let typed = word()
      var table = EditTable(typed: typed)
      var quick = NearSpelling(of: typed)
      var promised = 0
      for letter in word() {
        table.push(letter)
        promised = max(promised, quick.push(letter))
        #expect(quick.distance == min(table.distance, NearSpelling.tooFar))
        #expect(promised <= table.distance)
      }
    }
  }

  @Test func onlyALongWordMayHaveTwoMistakes() throws {
    #expect(try corrections(of: "extrordinery") == ["extraordinary"])
    #expect(try corrections(of: "sunk").isEmpty)
  }

  @Test func aWordThatIsStillBeingTypedIsCorrectedAsFarAsItGoes() throws {
    #expect(try corrections(of: "lamte") == ["lante"])
  }

  @Test func aMissingSpaceIsPutBack() throws {
    #expect(try corrections(of: "waysong") == ["way song"])
  }

  @Test func inAScriptWithoutSpacesAnyCharacterMayBeWrong() throws {
    #expect(try corrections(of: "小火车").contains("小…车"))
  }

  @Test func numbersAndSingleCharactersAreNotWorthCorrectingToward() {
    let words = Vocabulary.words(in: FoldedText("A 1999 夜 song").indexed)
    #expect(words.map { String(decoding: $0, as: UTF8.self) } == ["song"])
  }
}
