import SegueCore
import TestSupport
import Testing

@Suite struct RankingTests {
  private func song(
    _ id: SongID, _ title: String, by artist: String, on album: String = ""
  ) -> SearchCandidate {
    var song = SearchCandidate(id: id)
    song.title = FoldedText(title).indexed
    song.artist = FoldedText(artist).indexed
    song.album = FoldedText(album).indexed
    return song
  }

  private func ranked(_ songs: [SearchCandidate], for text: String) throws -> [SongID] {
    let query = try SearchQuery(text)
    let ranking = Ranking(query, readings: query.wanted.map(\.spellings))
    return ranking.sorted(songs).map(\.id)
  }

  @Test func songsAreOrderedByHowTheWordsFit() throws {
    let bestFirst = [
      song(12, "Blue Sky", by: "Ann"),
      song(11, "Sky", by: "Blue"),
      song(10, "Sky", by: "Blue Band"),
      song(9, "Rain", by: "Blue Sky"),
      song(8, "Blue Sky Mine", by: "Ann"),
      song(7, "Mister Blue Sky", by: "Ann"),
      song(6, "Rain", by: "Ann", on: "Blue Sky"),
      song(5, "Blue Skyline", by: "Ann"),
      song(4, "Old Blue Skyline", by: "Ann"),
      song(3, "Blue Rain", by: "Sky Band"),
      song(2, "Blue Rain", by: "Ann", on: "Big Sky"),
      song(1, "Rain", by: "Ann"),
    ]
    #expect(try ranked(bestFirst.reversed(), for: "blue sky") == bestFirst.map(\.id))
  }

  @Test func ofSongsThatFitAlikeTheShorterTitleComesFirstAndThenTheBetterLiked() throws {
    let long = song(1, "Blue Sky Mine", by: "Ann")
    let short = song(2, "Blue Sky", by: "Ann")
    var liked = song(3, "Blue Sea", by: "Ann")
    liked.affection = 1
    #expect(try ranked([long, short, liked], for: "blue") == [3, 2, 1])
  }
}
