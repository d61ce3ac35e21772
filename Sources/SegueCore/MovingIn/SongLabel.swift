/// The tags by which a song can be known when its path has changed.
package struct SongLabel: Equatable, Sendable {
  /// Players round lengths, and measure them differently.
  private static let sameLengthSeconds: Double = 3

  package var title: String?
  package var artist: String?
  package var album: String?
  package var track: Int?
  package var seconds: Double?

  package init() {}

  /// Alike for all recordings of one title by one artist. Nil if either is not known.
  var key: String? {
    guard let title, let artist else { return nil }
    return Self.comparable(title) + "\n" + Self.comparable(artist)
  }

  /// Nil if either has no title.
  func hasSameTitle(as other: SongLabel) -> Bool? {
    guard let title, let otherTitle = other.title else { return nil }
    return Self.comparable(title) == Self.comparable(otherTitle)
  }

  func isOnSameAlbum(as other: SongLabel) -> Bool {
    album.map(Self.comparable) == other.album.map(Self.comparable)
  }

  /// True also if either has none.
  func mayBeOnSameAlbum(as other: SongLabel) -> Bool { Self.mayBeSame(album, other.album) }

  /// True also if either has none.
  func mayHaveSameArtist(as other: SongLabel) -> Bool { Self.mayBeSame(artist, other.artist) }

  /// True also if either length is not known.
  func mayLastAsLong(as other: SongLabel) -> Bool {
    guard let seconds, let otherSeconds = other.seconds, seconds > 0 else { return true }
    return abs(seconds - otherSeconds) <= Self.sameLengthSeconds
  }

  /// One may have an addition, such as a guest or "(Remastered)".
  private static func mayBeSame(_ name: String?, _ other: String?) -> Bool {
    guard let name, let other, name != other else { return true }
    let first = comparable(name)
    let second = comparable(other)
    return first.contains(second) || second.contains(first)
  }

  /// Players join several artists with different marks.
  private static func comparable(_ text: String) -> String {
    let folded = text.folded
    let kept = folded.utf8.filter { $0.isASCIILetterOrDigit || !Unicode.ASCII.isASCII($0) }
    return kept.isEmpty ? folded : String(decoding: kept, as: UTF8.self)
  }
}
