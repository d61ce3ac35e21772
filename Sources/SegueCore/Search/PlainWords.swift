/// A search for single words in any field. Whether a song matches one can be told without the
/// index, and so can whether all that matches one also matches another.
package struct PlainWords: Equatable, Sendable {
  /// For each term, the spellings of which one must be there.
  private let readings: [[Spelling]]

  /// Nil for any other kind of search. `readings` stands in for the spellings of the terms.
  package init?(_ query: SearchQuery, readings: [[Spelling]]) {
    let areSingleWords = readings.joined().allSatisfy { spelling in
      spelling.phrases.count == 1 && !spelling.phrases[0].contains(FoldedText.space)
    }
    guard query.isPlain, !readings.isEmpty, areSingleWords else { return nil }
    self.readings = readings
  }

  /// Whether all that matches these also matches the `wider` ones, as after a letter is added.
  package func narrow(_ wider: PlainWords) -> Bool {
    wider.readings.allSatisfy { widerTerm in
      readings.contains { term in
        term.allSatisfy { spelling in widerTerm.contains(where: spelling.narrows) }
      }
    }
  }

  package func match(_ song: SearchCandidate) -> Bool {
    readings.allSatisfy { term in
      term.contains { word in
        word.stands(in: song.title) || word.stands(in: song.artist) || word.stands(in: song.album)
          || word.stands(in: song.other)
      }
    }
  }
}

// These are for a spelling that is one word.
extension Spelling {
  fileprivate func narrows(_ wider: Spelling) -> Bool {
    if wider.isPrefix { return phrases[0].starts(with: wider.phrases[0]) }
    return !isPrefix && phrases == wider.phrases
  }

  fileprivate func stands(in text: [UInt8]) -> Bool {
    IndexedText.find(phrases[0], in: text, isPrefix: isPrefix) != nil
  }
}
