import SegueCore

/// The notes that MPD's clients keep on songs. Each client has names and scales of its own.
package struct StickerDatabase {
  /// The values of `like`. Between them lies 1, for neither.
  private static let disliked: Double = 0
  private static let liked: Double = 2
  private static let fullRating: Double = 10
  private static let mpdpopm: String = "unwoundstack.com:"
  private static let fullRatingOfMpdpopm: Double = 255

  /// By their paths below the music folder.
  package private(set) var tallies: [FilePath: Tally] = [:]
  package private(set) var unknownNames: Set<String> = []
  package private(set) var dislikes: Int = 0
  package private(set) var offScaleRatings: Int = 0

  package init(_ path: FilePath) throws {
    try ForeignDatabase.read(path) { database in
      try database.forEachRow("SELECT uri, name, value FROM sticker WHERE type = 'song'") { row in
        let song: FilePath = row["uri"]
        var tally = tallies[song] ?? Tally()
        note(row, in: &tally)
        tallies[song] = tally
      }
    }
  }

  /// Two clients may have counted the same plays.
  private mutating func note(_ row: ResultRow, in tally: inout Tally) {
    let name = (row["name"] as String).lowercased()
    let value: Double = row["value"]
    switch name.trimmingPrefix(Self.mpdpopm) {
    case "playcount", "play_count":
      tally.plays = max(tally.plays, row["value"])
    case "lastplayed", "last_played":
      tally.lastPlayed = max(tally.lastPlayed ?? 0, row["value"])
    case "rating":
      let full = name.hasPrefix(Self.mpdpopm) ? Self.fullRatingOfMpdpopm : Self.fullRating
      if (0...full).contains(value) {
        tally.rating = Stars(value / full * Stars.most) ?? tally.rating
      } else {
        offScaleRatings += 1
      }
    case "like":
      tally.isFavourite = value == Self.liked
      if value == Self.disliked { dislikes += 1 }
    default:
      unknownNames.insert(row["name"])
    }
  }
}
