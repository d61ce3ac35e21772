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
    let dates = { (both: [Int?]) in both.compactMap(\.self).filter(Self.plausibleDates.contains) }
    if Self.plausiblePlays.contains(other.plays) { plays += other.plays }
    lastPlayed = dates([lastPlayed, other.lastPlayed]).max()
    added = dates([added, other.added]).min()
    rating = rating ?? other.rating
    isFavourite = isFavourite || other.isFavourite
  }
}

/// A song's tally in the library.
package struct OwnTally: Equatable, Sendable {
  package var tally: Tally = Tally()
  /// Whether the rating, or the lack of one, was given in Segue and not by the file.
  package var isRatedHere: Bool = false
  /// How many of the plays have come from the player that is being left.
  package var movedPlays: Int = 0

  package init() {}

  /// With that player's tally added. Adding the same one again changes nothing.
  package func adding(_ foreign: Tally) -> OwnTally {
    var news = foreign
    news.plays = max(0, foreign.plays - movedPlays)
    news.rating = nil

    var sum = self
    sum.tally.add(news)
    sum.movedPlays += news.plays
    if let rating = foreign.rating, rating != tally.rating, !isRatedHere {
      sum.tally.rating = rating
      sum.isRatedHere = true
    }
    return sum
  }
}
