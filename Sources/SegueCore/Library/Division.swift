/// Decides which of a file's known songs are which of its parts, now that it has been read again.
package enum Division {
  /// What a whole disc says in these, or the listener has said of it, is not true of its tracks.
  package static let fieldsOfOneSong: [Field] = [
    .title, .titleSort, .track, .movement, .movementNumber,
  ]

  /// For each part, the song that it is, or nil if it is new. A sheet may have had a time or a
  /// title mended, or a track added.
  package static func songs(for parts: [SongFile.Part], among known: [Song]) -> [Song?] {
    // Those that stand now come before those of an earlier sheet.
    let formerParts = known.filter(\.isPart)
    var unclaimed =
      formerParts.filter { $0.membership != .superseded }
      + formerParts.filter { $0.membership == .superseded }
    var songs = [Song?](repeating: nil, count: parts.count)

    for isSame in [startTogether, haveSameTitle, haveSameNumber] {
      for (index, part) in parts.enumerated() where songs[index] == nil {
        guard let match = unclaimed.firstIndex(where: { isSame(part, $0) }) else { continue }
        songs[index] = unclaimed.remove(at: match)
      }
    }
    return songs
  }

  private static func startTogether(_ part: SongFile.Part, _ song: Song) -> Bool {
    song.span.starts(at: part.span.start)
  }

  private static func haveSameTitle(_ part: SongFile.Part, _ song: Song) -> Bool {
    part.tags.title == song.tags.title
  }

  private static func haveSameNumber(_ part: SongFile.Part, _ song: Song) -> Bool {
    part.tags.track == song.tags.track
  }
}
