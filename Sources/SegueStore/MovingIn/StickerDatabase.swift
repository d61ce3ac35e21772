import SegueCore

/// The notes that MPD's clients keep on songs. Each client has names and scales of its own.
package enum StickerDatabase {
  package struct Contents {
    /// By their paths below the music folder.
    package var tallies: [FilePath: Tally] = [:]
    package var unknownNames: Set<String> = []
  }

  /// The value of `like` that means so. It is 0 for dislike, and 1 for neither.
  private static let liked: Double = 2
  private static let fullRating: Double = 10
  private static let mpdpopm: String = "unwoundstack.com:"
  private static let fullRatingOfMpdpopm: Double = 255

  package static func read(_ path: FilePath) throws -> Contents {
    try ForeignDatabase.read(path) { database in
      var contents = Contents()
      let sql = "SELECT uri, name, value FROM sticker WHERE type = 'song'"
      try database.forEachRow(sql) { row in
        if !note(row, in: &contents.tallies[row["uri"], default: Tally()]) {
          contents.unknownNames.insert(row["name"])
        }
      }
      return contents
    }
  }

  /// False if the sticker's name is unknown. Two clients may have counted the same plays.
  private static func note(_ row: ResultRow, in tally: inout Tally) -> Bool {
    let name = (row["name"] as String).lowercased()
    let value: Double = row["value"]
    let fullRating = name.hasPrefix(mpdpopm) ? fullRatingOfMpdpopm : fullRating
    switch name.trimmingPrefix(mpdpopm) {
    case "playcount", "play_count": tally.plays = max(tally.plays, row["value"])
    case "lastplayed", "last_played": tally.lastPlayed = max(tally.lastPlayed ?? 0, row["value"])
    case "rating": tally.rating = Stars(value / fullRating * Stars.most) ?? tally.rating
    case "like": tally.isFavourite = value == liked
    default: return false
    }
    return true
  }
}
