/// What a listener has done with a song, as a server keeps it.
package struct ServerMarks: Equatable, Sendable {
  package var isStarred: Bool
  /// In whole stars, and 0 for none.
  package var rating: Int
  package var plays: Int

  package init(isStarred: Bool = false, rating: Int = 0, plays: Int = 0) {
    self.isStarred = isStarred
    self.rating = rating
    self.plays = plays
  }

  /// A half star counts as a whole one.
  package init(of song: Song) {
    let halves = song.tags.rating?.halves ?? 0
    self.init(isStarred: song.isFavourite, rating: (halves + 1) / 2, plays: song.plays)
  }

  /// The library's marks, with what has changed on the server since the two `agreed`. Where both
  /// have changed, the library's stay, to be sent.
  package func merged(with theirs: ServerMarks, since agreed: ServerMarks) -> ServerMarks {
    ServerMarks(
      isStarred: isStarred == agreed.isStarred ? theirs.isStarred : isStarred,
      rating: rating == agreed.rating ? theirs.rating : rating,
      plays: plays + max(0, theirs.plays - agreed.plays))
  }

  /// What still counts as agreed once a song has a new id. A server that was set up anew has lost
  /// its marks, and has not had them taken away.
  package func surviving(in theirs: ServerMarks) -> ServerMarks {
    ServerMarks(
      isStarred: isStarred && theirs.isStarred,
      rating: theirs.rating == 0 ? 0 : rating,
      plays: plays)
  }
}
