/// One hearing of a song, or of a part of it.
package struct Listen: Equatable, Sendable {
  /// The raw values are stored.
  package enum Ending: Int, Sendable {
    /// Enough was heard to count as a play.
    case played = 0
    /// The listener asked for the next song before that.
    case skipped = 1
    /// It was cut short in any other way.
    case left = 2
  }

  /// Its entry in the history.
  package var id: EntryID = .unsaved
  package var song: SongID
  /// When it began, not counting pauses, in seconds since 1970.
  package var date: Int
  /// How much was heard, in the song's own seconds.
  package var seconds: Double
  package var ending: Ending

  package init(of song: SongID, date: Int, seconds: Double, ending: Ending) {
    self.song = song
    self.date = date
    self.seconds = seconds
    self.ending = ending
  }
}
