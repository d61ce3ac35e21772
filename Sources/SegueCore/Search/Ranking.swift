/// Orders search results: by how the words fit, then by how much the song is liked, then by how
/// little else its names say. Equal matches from one album stay together, in its order.
package struct Ranking {
  /// How the words fit a song, best first.
  private enum Fit: Int {
    case wholeTitle
    case artistAndTitle
    case wholeTitleAndMore
    case wholeArtist
    case titleOpening
    case titleWords
    case wholeAlbum
    case titlePrefix
    case inTitle
    case inTitleAndArtist
    case inNames
    case elsewhere
  }

  /// What a candidate is sorted by, most important first.
  private struct Score {
    /// The typing mistakes that must be assumed.
    var edits: Int
    var fit: Fit
    /// How far the song is from what was typed, among those of one fit.
    var distance: Int
    var affection: Int
    /// Of its title, artist and album together.
    var length: Int
    var id: SongID

    func isBetter(than other: Score) -> Bool {
      if edits != other.edits { return edits < other.edits }
      if fit != other.fit { return fit.rawValue < other.fit.rawValue }
      if distance != other.distance { return distance < other.distance }
      if affection != other.affection { return affection > other.affection }
      if length != other.length { return length < other.length }
      return id < other.id
    }
  }

  /// What makes songs equal matches. Movements are so whatever else their titles say.
  private struct Tie: Hashable {
    let album: AlbumID
    let edits: Int
    let fit: Fit
    var distance: Int = 0
    var affection: Int = 0

    /// Nil for a song on no album.
    init?(_ song: SearchCandidate, _ score: Score) {
      guard let albumID = song.albumID else { return nil }
      album = albumID
      edits = score.edits
      fit = score.fit
      guard !song.isInWork else { return }
      // A title that has none of the words is no further than a movement's.
      distance = score.distance == .max ? 0 : score.distance
      affection = score.affection
    }
  }

  /// More spare words or letters than this make a song no worse.
  private static let mostSpare: Int = 98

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
    let order = scores.indices.sorted { scores[$0].isBetter(than: scores[$1]) }

    // Songs that are tied take the rank of the best of them.
    var bestRanks: [Tie: Int] = [:]
    let places = order.enumerated().map { rank, index in
      let song = candidates[index]
      var sharedRank = rank
      if let tie = Tie(song, scores[index]) {
        sharedRank = bestRanks[tie] ?? rank
        bestRanks[tie] = sharedRank
      }
      return (sharedRank, song.disc, song.track ?? .max, rank)
    }
    return places.sorted(by: <).map { _, _, _, rank in candidates[order[rank]] }
  }

  /// The words, as this song spells them.
  package func correctedWords(for song: SearchCandidate) -> String {
    var words: [String] = []
    for spelling in chosenSpellings(for: song) {
      for phrase in spelling.phrases {
        let shown = spelling.edits > 0 ? Self.completed(phrase, from: song) : phrase
        words.append(String(decoding: shown, as: UTF8.self))
      }
    }
    return words.joined(separator: " ")
  }

  /// Whether some indexed text has all the terms that a query wants, and none that it excludes.
  package static func matches(_ query: SearchQuery, indexed text: [UInt8]) -> Bool {
    query.terms.allSatisfy { term in
      let isThere = term.spellings.contains { spelling in
        IndexedText.find(spelling.phrases[0], in: text, isPrefix: spelling.isPrefix) != nil
      }
      return isThere != term.isExcluded
    }
  }

  /// A phrase, with the rest of its last word as the song has it.
  private static func completed(_ phrase: [UInt8], from song: SearchCandidate) -> [UInt8] {
    for text in song.allTexts {
      if let hit = IndexedText.find(phrase, in: text, isPrefix: true) {
        return Array(text[hit.range])
      }
    }
    return phrase
  }

  // MARK: Choosing a spelling

  /// For each term, the reading that this song answers to. Whole words of its title or artist come
  /// first, unless they assume more mistakes.
  private func chosenSpellings(for song: SearchCandidate) -> [Spelling] {
    readings.map { spellings in
      guard spellings.count > 1 else { return spellings[0] }
      let allTexts = song.allTexts
      let names = [song.title, song.artist]
      let anywhere = spellings.first { Self.stands($0, in: allTexts, isPrefix: $0.isPrefix) }
      let inNames = spellings.first { Self.stands($0, in: names, isPrefix: false) }
      let fallback = anywhere ?? spellings[0]
      guard let inNames, inNames.edits <= fallback.edits else { return fallback }
      return inNames
    }
  }

  private static func stands(_ spelling: Spelling, in texts: [[UInt8]], isPrefix: Bool) -> Bool {
    spelling.phrases.allSatisfy { phrase in
      texts.contains { IndexedText.find(phrase, in: $0, isPrefix: isPrefix) != nil }
    }
  }

  // MARK: Scoring

  private func score(_ song: SearchCandidate) -> Score {
    let spellings = chosenSpellings(for: song)
    let title = Coverage(of: song.title, by: spellings, punctuation: punctuation)
    let fit = fit(of: song, to: spellings, title: title)
    let distance =
      fit == .artistAndTitle
      ? Self.distance(of: song, fromTyped: spellings)
      : Self.distance(ofTitle: title, fit: fit)
    return Score(
      edits: spellings.reduce(0) { $0 + $1.edits },
      fit: fit,
      distance: distance,
      affection: song.affection,
      length: song.title.count + song.artist.count + song.album.count,
      id: song.id)
  }

  /// A song that fits in several ways gets the first of them here, which is not always the best.
  private func fit(of song: SearchCandidate, to spellings: [Spelling], title: Coverage) -> Fit {
    if IndexedText.spells(song.title, key: key) { return .wholeTitle }

    let artist = Coverage(of: song.artist, by: spellings, punctuation: punctuation)
    let all = TermSet.all(spellings.count)
    let inTitleOrArtist = title.found.union(artist.found)
    let isWhollyTitle = title.whole == all
    let isWhollyBoth = artist.isFull && title.whole.union(artist.whole) == all

    if title.isFull, isWhollyTitle || isWhollyBoth { return .artistAndTitle }
    if IndexedText.spells(song.artist, key: key) { return .wholeArtist }
    if title.isFull, inTitleOrArtist == all { return .wholeTitleAndMore }
    if isWhollyTitle { return title.opens ? .titleOpening : .titleWords }
    if IndexedText.spells(song.album, key: key) { return .wholeAlbum }
    if title.found == all { return title.opens ? .titlePrefix : .inTitle }
    if inTitleOrArtist == all { return .inTitleAndArtist }

    let album = Coverage(of: song.album, by: spellings, punctuation: [])
    return inTitleOrArtist.union(album.found) == all ? .inNames : .elsewhere
  }

  /// The fewer words of the title that were not asked for, the nearer. A title with no term in it
  /// is nearest when a whole name was typed, and otherwise furthest.
  private static func distance(ofTitle title: Coverage, fit: Fit) -> Int {
    guard title.found.isEmpty else { return 1 + min(title.spareWords, mostSpare) }
    let isWholeName = fit.rawValue <= Fit.wholeAlbum.rawValue
    return isWholeName ? 0 : .max
  }

  /// Of the songs whose artist and title use all the words, the nearest has them in the typed
  /// order, and the next uses each once.
  private static func distance(of song: SearchCandidate, fromTyped spellings: [Spelling]) -> Int {
    let artist = IndexedText.letters(of: song.artist)
    let title = IndexedText.letters(of: song.title)
    let typed = spellings.flatMap { spelling in
      spelling.phrases.joined().filter { $0 != FoldedText.space }
    }
    if typed == artist + title || typed == title + artist { return 0 }
    let spareLetters = abs(typed.count - artist.count - title.count)
    return 1 + min(spareLetters, mostSpare)
  }
}
