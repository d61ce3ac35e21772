/// A song that a search found, with its indexed text.
package struct SearchCandidate: Sendable {
  package var id: Int
  package var title: [UInt8] = []
  package var artist: [UInt8] = []
  package var album: [UInt8] = []
  package var other: [UInt8] = []
  /// Plays, with a bonus for a favourite.
  package var affection: Int = 0
  /// SQLite's score, in which lower is better.
  package var bm25: Double = 0

  package init(id: Int) { self.id = id }
}

/// Orders search results: by how the words fit, then by how much the song is liked, then by bm25.
package struct Ranking {
  /// How the words fit a song, best first.
  private enum Fit: Int {
    case wholeTitle, artistAndTitle, wholeTitleAndMore, wholeArtist, titleOpening, titleWords,
      wholeAlbum
    case titlePrefix, inTitle, inTitleAndArtist, inNames, elsewhere
  }

  /// Where one phrase stands in a field.
  private struct Hit {
    var range: Range<Int>
    var isWhole: Bool
  }

  private let readings: [[Spelling]]
  private let punctuation: [[UInt8]]
  private let key: [UInt8]

  /// `readings` has the spellings of each wanted term, those as typed first.
  package init(_ query: SearchQuery, readings: [[Spelling]]) {
    self.readings = readings
    punctuation = query.punctuation.map(\.text.parts)
    key = query.key
  }

  package func sorted(_ candidates: [SearchCandidate]) -> [SearchCandidate] {
    let scores = candidates.map(score)
    return candidates.indices.sorted {
      (scores[$0], -candidates[$0].affection, candidates[$0].bm25, candidates[$0].id)
        < (scores[$1], -candidates[$1].affection, candidates[$1].bm25, candidates[$1].id)
    }.map { candidates[$0] }
  }

  /// The words, as this song spells them.
  package func correctedWords(for song: SearchCandidate) -> String {
    let fields = [song.title, song.artist, song.album, song.other]
    let words = chosenSpellings(for: song).flatMap { spelling in
      spelling.phrases.map { phrase in
        let field = fields.first { Self.find(phrase, in: $0, isPrefix: true) != nil } ?? []
        let hit = Self.find(phrase, in: field, isPrefix: true)
        return String(
          decoding: spelling.edits > 0 ? hit.map { Array(field[$0.range]) } ?? phrase : phrase,
          as: UTF8.self)
      }
    }
    return words.joined(separator: " ")
  }

  /// Whether all the terms of a query stand in some indexed text.
  package static func matches(_ query: SearchQuery, indexed field: [UInt8]) -> Bool {
    query.terms.allSatisfy { term in
      term.spellings.contains { find($0.phrases[0], in: field, isPrefix: $0.isPrefix) != nil }
        != term.isExcluded
    }
  }

  private func chosenSpellings(for song: SearchCandidate) -> [Spelling] {
    readings.map { spellings in
      guard spellings.count > 1 else { return spellings[0] }
      func first(in fields: [[UInt8]], whole: Bool) -> Spelling? {
        spellings.first { spelling in
          spelling.phrases.allSatisfy { phrase in
            fields.contains {
              Self.find(phrase, in: $0, isPrefix: spelling.isPrefix && !whole) != nil
            }
          }
        }
      }
      let anywhere =
        first(in: [song.title, song.artist, song.album, song.other], whole: false) ?? spellings[0]
      let named = first(in: [song.title, song.artist], whole: true)
      return named.flatMap { $0.edits <= anywhere.edits ? $0 : nil } ?? anywhere
    }
  }

  /// Lower is better: mistakes assumed, then the fit, then the words of the title that were not asked for.
  private func score(_ song: SearchCandidate) -> Int {
    let spellings = chosenSpellings(for: song)
    let title = Coverage(of: song.title, by: spellings, punctuation: punctuation)
    let artist = Coverage(of: song.artist, by: spellings, punctuation: punctuation)
    let all = (1 << min(spellings.count, 62)) - 1
    var fit: Fit
    if Self.spells(song.title, key) {
      fit = .wholeTitle
    } else if title.isFull, title.whole | artist.whole == all, artist.isFull || title.whole == all {
      fit = .artistAndTitle
    } else if Self.spells(song.artist, key) {
      fit = .wholeArtist
    } else if title.isFull, title.any | artist.any == all {
      fit = .wholeTitleAndMore
    } else if title.whole == all {
      fit = title.opens ? .titleOpening : .titleWords
    } else if Self.spells(song.album, key) {
      fit = .wholeAlbum
    } else if title.any == all {
      fit = title.opens ? .titlePrefix : .inTitle
    } else if title.any | artist.any == all {
      fit = .inTitleAndArtist
    } else {
      fit =
        title.any | artist.any | Coverage(of: song.album, by: spellings, punctuation: []).any == all
        ? .inNames : .elsewhere
    }
    var rest = title.any == 0 ? 0 : min(title.spareWords, 98) + 1
    if title.any == 0, fit.rawValue > Fit.wholeAlbum.rawValue { rest = 100 }
    // Of the songs that use all the words, prefer one that uses each once, then one with them in the typed order.
    if fit == .artistAndTitle {
      let (names, titles) = (Self.letters(song.artist), Self.letters(song.title))
      let typed = spellings.flatMap { $0.phrases.joined().filter { $0 != FoldedText.space } }
      rest =
        typed == names + titles || typed == titles + names
        ? 0 : 1 + min(98, abs(typed.count - names.count - titles.count))
    }
    return spellings.reduce(0) { $0 + $1.edits } * 100_000 + fit.rawValue * 1000 + rest
  }

  /// Which terms stand in a field, as bits, and how much of the field they account for.
  private struct Coverage {
    var any: Int = 0
    var whole: Int = 0
    var opens: Bool = false
    var spareWords: Int = 0
    var isFull: Bool = false

    init(of field: [UInt8], by spellings: [Spelling], punctuation: [[UInt8]]) {
      var hits = punctuation.compactMap { Ranking.find($0, in: field, isPrefix: false) }
      for (number, spelling) in spellings.prefix(62).enumerated() {
        var (found, isWhole) = (0, true)
        for phrase in spelling.phrases {
          var start = 0
          var best: Bool?
          while let hit = Ranking.find(phrase, in: field, isPrefix: spelling.isPrefix, from: start)
          {
            hits.append(hit)
            best = best == true || hit.isWhole
            if number == 0, hit.range.lowerBound == 0 { opens = true }
            start = hit.range.upperBound
          }
          if let best { (found, isWhole) = (found + 1, isWhole && best) }
        }
        guard found == spelling.phrases.count else { continue }
        any |= 1 << number
        if isWhole { whole |= 1 << number }
      }
      guard !hits.isEmpty else { return }
      // The field may hold two readings: the one that the terms cover better counts.
      var (spare, partial) = (0, false)
      spareWords = Int.max
      for index in 0...field.count {
        if index == field.count || field[index] == Ranking.divider {
          spareWords = min(spareWords, spare)
          isFull = isFull || (spare == 0 && !partial)
          (spare, partial) = (0, false)
        } else if field[index] != FoldedText.space,
          index == 0 || field[index - 1] == FoldedText.space
        {
          if hits.contains(where: { $0.isWhole && $0.range.contains(index) }) { continue }
          if hits.contains(where: { $0.range.contains(index) }) {
            partial = true
          } else {
            spare += 1
          }
        }
      }
    }
  }

  private static let divider: UInt8 = FoldedText.divider[1]

  private static func letters(_ field: [UInt8]) -> [UInt8] {
    field.prefix { $0 != divider }.filter { $0 != FoldedText.space }
  }

  private static func spells(_ field: [UInt8], _ key: [UInt8]) -> Bool {
    var matched = 0
    for byte in field where byte != FoldedText.space {
      if byte == divider { break }
      guard matched < key.count, key[matched] == byte else { return false }
      matched += 1
    }
    return matched == key.count && matched > 0
  }

  /// The first place where `phrase` starts a word. The hit runs to the end of the word that it ends in.
  private static func find(
    _ phrase: [UInt8], in field: [UInt8], isPrefix: Bool, from first: Int = 0
  ) -> Hit? {
    var start = first
    while start + phrase.count <= field.count, !phrase.isEmpty {
      if field[start] == phrase[0], start == 0 || field[start - 1] == FoldedText.space {
        var end = start
        while end - start < phrase.count, field[end] == phrase[end - start] { end += 1 }
        if end - start == phrase.count {
          while end < field.count, field[end] != FoldedText.space { end += 1 }
          let isWhole = end - start == phrase.count
          if isWhole || isPrefix { return Hit(range: start..<end, isWhole: isWhole) }
        }
      }
      start += 1
    }
    return nil
  }
}
