/// What a listener has made of a song over the years.
package struct Tally: Equatable, Sendable {
  /// No real count is higher, and sums of lower ones cannot overflow.
  private static let plausiblePlays: ClosedRange<Int> = 0...10_000_000
  /// Players write 0 or -1 for "never". This ends in 2106.
  private static let plausibleDates: Range<Int> = 1..<(1 << 32)

  package var plays: Int = 0
  /// This and the next are in seconds since 1970.
  package var lastPlayed: Int?
  package var added: Int?
  package var rating: Stars?
  package var isFavourite: Bool = false

  package init() {}

  /// Takes in another tally of the same song. Of two ratings, this one's stays.
  package mutating func add(_ other: Tally) {
    if Self.plausiblePlays.contains(other.plays) { plays += other.plays }
    if let date = other.lastPlayed, Self.plausibleDates.contains(date) {
      lastPlayed = max(date, lastPlayed ?? date)
    }
    if let date = other.added, Self.plausibleDates.contains(date) {
      added = min(date, added ?? date)
    }
    rating = rating ?? other.rating
    isFavourite = isFavourite || other.isFavourite
  }
}

/// A song's tally in the library.
package struct OwnTally: Equatable, Sendable {
  package var tally: Tally = Tally()
  /// Whether the rating, or the lack of one, is an edit that overrules the file.
  package var isRatingEdited: Bool = false
  /// The plays, rating and favourite that have come from the player that is being left.
  package var moved: Tally = Tally()

  package init() {}

  /// With what is new in that player's tally added. Adding the same one again changes nothing.
  package func adding(_ foreign: Tally) -> OwnTally {
    var news = foreign
    news.plays = max(0, foreign.plays - moved.plays)
    news.isFavourite = foreign.isFavourite && !moved.isFavourite
    news.rating = nil

    var sum = self
    sum.tally.add(news)
    sum.moved.plays += news.plays
    sum.moved.isFavourite = moved.isFavourite || foreign.isFavourite
    if let rating = foreign.rating, rating != tally.rating, !hasListenersOwnRating {
      sum.tally.rating = rating
      sum.moved.rating = rating
      sum.isRatingEdited = true
    }
    return sum
  }

  private var hasListenersOwnRating: Bool {
    let isAsMoved = moved.rating != nil && moved.rating == tally.rating
    return isRatingEdited && !isAsMoved
  }
}
