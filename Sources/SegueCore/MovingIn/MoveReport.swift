/// What moving in from another player has brought over, or would.
package struct MoveReport: Equatable, Sendable {
  package struct Line: Equatable, Comparable, Sendable, CustomStringConvertible {
    package let heading: String
    package let text: String

    package init(_ heading: String, _ text: String) {
      self.heading = heading
      self.text = text.withoutControls
    }

    package var description: String { "\(heading): \(text)" }

    package static func < (left: Line, right: Line) -> Bool { left.text < right.text }
  }

  package let player: OtherPlayer
  package let isDryRun: Bool

  /// Those that become sources.
  package var folders: [FilePath] = []
  package var playlists: [String] = []
  package var matched: [SongMatcher.Clue: Int] = [:]
  package private(set) var plays: Int = 0
  package private(set) var ratings: Int = 0
  package private(set) var favourites: Int = 0
  /// How many songs have a new date of adding or of their last play.
  package private(set) var dates: Int = 0
  /// A line for each song that is not in the library.
  package var unmatched: [Line] = []
  package var leftBehind: [String] = []

  package init(player: OtherPlayer, isDryRun: Bool) {
    self.player = player
    self.isDryRun = isDryRun
  }

  package mutating func count(from old: Tally, to new: Tally) {
    plays += new.plays - old.plays
    if new.rating != old.rating { ratings += 1 }
    if new.isFavourite != old.isFavourite { favourites += 1 }
    if new.added != old.added || new.lastPlayed != old.lastPlayed { dates += 1 }
  }

  package var isNews: Bool { !gains.isEmpty }

  package var summary: String {
    let verb = isDryRun ? "Would bring over" : "Brought over"
    let list = gains.joined(separator: ", ")
    let news = isNews ? "\(verb) from \(player.name): \(list)" : "Nothing is new in \(player.name)"
    guard !unmatched.isEmpty else { return news }
    return "\(news). Not found: \(Wording.count(unmatched.count, "song"))"
  }

  /// What the summary leaves out. Of the songs that were not found, it names up to `limit`.
  package func details(namingUpTo limit: Int) -> [Line] {
    var lines = folders.map { Line("Folder", $0.text) }
    lines += playlists.map { Line("Playlist", $0) }
    lines += leftBehind.map { Line("Left behind", $0) }
    lines += unmatched.prefix(limit)
    if unmatched.count > limit {
      let more = Wording.number(unmatched.count - limit)
      lines.append(Line("Not found", "\(more) more, which --dry-run lists in a shell"))
    }
    let ways = Self.clues.compactMap { clue, words in
      matched[clue].map { "\(Wording.number($0)) by \(words)" }
    }
    if !ways.isEmpty { lines.append(Line("Songs matched", ways.joined(separator: ", "))) }
    return lines
  }

  private static let clues: [(SongMatcher.Clue, String)] = [
    (.path, "path"), (.tail, "the end of the path"), (.tags, "tags"),
  ]

  private var gains: [String] {
    let counts = [
      (folders.count, "folder"), (playlists.count, "playlist"), (plays, "play"),
      (ratings, "rating"), (favourites, "favourite"),
    ]
    let counted = counts.filter { $0.0 > 0 }.map(Wording.count)
    return dates == 0 ? counted : counted + ["the dates of \(Wording.count(dates, "song"))"]
  }
}

extension MoveReport: JSONConvertible {
  package var json: JSON {
    JSON([
      "ok": true,
      "message": summary,
      "dry_run": isDryRun,
      "folders": folders,
      "playlists": playlists,
      "matched": JSON([
        "path": matched[.path, default: 0],
        "tail": matched[.tail, default: 0],
        "tags": matched[.tags, default: 0],
      ]),
      "plays": plays,
      "ratings": ratings,
      "favourites": favourites,
      "dates": dates,
      "unmatched": unmatched.map(\.description),
      "left_behind": leftBehind,
    ])
  }
}
