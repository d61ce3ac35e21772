import SegueCore

/// What the last few searches found, where that was all there is. The search after one more letter
/// is then answered from memory, with the same result. It is only good until the library changes,
/// and belongs to one thread.
package final class RecentMatches {
  /// Where some words were looked for.
  package enum Haystack {
    case songs
    case artistNames
    case albumNames
    case albumsWithArtists
    case playlistNames
    case genresAndComposers
  }

  private struct Answer {
    let haystack: Haystack
    let words: PlainWords
    let songs: [SearchCandidate]
  }

  private static let mostAnswers: Int = 16
  private static let mostCandidates: Int = 600

  /// The latest comes last.
  private var answers: [Answer] = []
  private var corrections: [(term: SearchQuery.Term, spellings: [Spelling])] = []
  private var candidates: [SongID: SearchCandidate] = [:]
  /// The best of too many matches, in order. A space asks for just the same again.
  var lastShortlist: (query: SearchQuery, songs: [SongID])?

  /// All the genres and composers, which have no index of words.
  var unindexedNames: [SongSearch.UnindexedName]?

  package init() {}

  /// All the songs that match, if they are among those of an earlier search.
  func songs(matching words: PlainWords) -> [SearchCandidate]? {
    answer(widerThan: words, in: .songs)?.songs.filter(words.match)
  }

  /// Whether an earlier search shows that nothing there matches.
  func rulesOut(_ words: PlainWords, in haystack: Haystack) -> Bool {
    answer(widerThan: words, in: haystack)?.songs.isEmpty == true
  }

  /// Among names, only a search that has found nothing is noted.
  func note(_ songs: [SearchCandidate], asAllMatching words: PlainWords, in haystack: Haystack) {
    answers.append(Answer(haystack: haystack, words: words, songs: songs))
    answers = answers.suffix(Self.mostAnswers)
  }

  /// `find` is asked only about a term that is new.
  func corrections(of term: SearchQuery.Term, find: () throws -> [Spelling]) rethrows -> [Spelling]
  {
    if let known = corrections.last(where: { $0.term == term }) { return known.spellings }
    let spellings = try find()
    corrections.append((term, spellings))
    corrections = corrections.suffix(Self.mostAnswers)
    return spellings
  }

  /// `fetch` is asked only about a song that is new.
  func candidate(_ id: SongID, fetch: () throws -> SearchCandidate?) rethrows -> SearchCandidate? {
    if let known = candidates[id] { return known }
    if candidates.count == Self.mostCandidates { candidates.removeAll(keepingCapacity: true) }
    let fetched = try fetch()
    candidates[id] = fetched
    return fetched
  }

  private func answer(widerThan words: PlainWords, in haystack: Haystack) -> Answer? {
    answers.last { $0.haystack == haystack && words.narrow($0.words) }
  }
}
