/// A song as a mix sees it.
package struct Candidate: Sendable {
  struct Recording: Hashable, Sendable {
    fileprivate let soundprint: Int
    fileprivate let span: Span
  }

  /// Two songs this many years apart have nothing of their time in common.
  private static let eraYears: Double = 15
  private static let usualSeconds: ClosedRange<Double> = 45...1200

  package let song: Song
  /// Nil in a mix that goes by tags.
  package let point: SoundPoint?
  /// What its copies have too. Nil if that cannot be told.
  var recording: Recording?
  private let skips: Int

  // These are folded, so that spelling makes no difference.
  private let artists: [[UInt8]]
  private let genres: [[UInt8]]
  /// Without a remark such as "(Live)" or "[2011 Remaster]".
  private let title: [UInt8]

  package init(_ song: Song, point: SoundPoint? = nil, skips: Int = 0) {
    self.song = song
    self.point = point
    self.skips = skips
    let soundprint = song.asset.soundprint
    recording = soundprint == 0 ? nil : Recording(soundprint: soundprint, span: song.span)
    artists = song.tags.names(in: .artist).flatMap(Names.credits).map { FoldedText($0).key }
    genres = song.tags.values(of: .genre).map { FoldedText($0).key }
    let bareTitle = FoldedText(String(song.title.prefix { !"([".contains($0) })).key
    title = bareTitle.isEmpty ? Array(song.title.utf8) : bareTitle
  }

  /// About 1 at most, and above 0 for two songs that have something in common.
  package func likeness(to other: Candidate) -> Double {
    if let point, let otherPoint = other.point { return point.likeness(to: otherPoint) }
    let byGenre: Double = sharesGenre(with: other) ? 0.5 : 0
    let byOrigin: Double = sharesArtist(with: other) || sharesAlbum(with: other) ? 0.3 : 0
    return byGenre + byOrigin + 0.2 * nearnessInTime(to: other)
  }

  func sharesArtist(with other: Candidate) -> Bool {
    artists.contains(where: other.artists.contains)
  }

  /// Whether it is the same song, a copy of it, or another take by the same artist.
  func isTwin(of other: Candidate) -> Bool {
    let isCopy = recording != nil && recording == other.recording
    let isOtherTake = title == other.title && sharesArtist(with: other)
    return song.id == other.song.id || isCopy || isOtherTake
  }

  /// A jingle or an hour's set belongs only with its like.
  func suitsLength(ofAny others: [Candidate]) -> Bool {
    guard let length = song.audio.duration, !Self.usualSeconds.contains(length) else { return true }
    return others.contains { (length / 4...length * 4).contains($0.song.audio.duration ?? length) }
  }

  /// What the listener's own doings add to its likeness, or take from it.
  var taste: Double {
    let byFavour: Double = song.isFavourite ? 0.1 : 0
    let starsAboveFair = song.tags.rating.map { $0.count - 3 } ?? 0
    let byRating = starsAboveFair * (starsAboveFair > 0 ? 0.05 : 0.15)
    // One skip may have been the mood of the moment.
    let shareSkipped = Double(skips) / Double(skips + song.plays + 2)
    return byFavour + byRating - 0.5 * shareSkipped
  }

  private func sharesAlbum(with other: Candidate) -> Bool {
    song.albumID != nil && song.albumID == other.song.albumID
  }

  private func sharesGenre(with other: Candidate) -> Bool {
    genres.contains(where: other.genres.contains)
  }

  private func nearnessInTime(to other: Candidate) -> Double {
    guard let year = song.tags.year, let otherYear = other.song.tags.year else { return 0 }
    return max(0, 1 - Double(abs(year - otherYear)) / Self.eraYears)
  }
}

// MARK: - Reasons

extension Candidate {
  /// What it has in common with another song.
  func bond(with other: Candidate) -> String {
    let title = other.song.title
    guard likeness(to: other) > 0 else { return "For a change" }
    if point != nil, other.point != nil { return "Sounds like \(title)" }
    if sharesArtist(with: other) { return "By the artist of \(title)" }
    if sharesAlbum(with: other) { return "From the album of \(title)" }
    if sharesGenre(with: other) { return "In the genre of \(title)" }
    return "From the time of \(title)"
  }

  /// What the listener thinks of it, if that has counted for it.
  var merit: String? {
    if song.isFavourite { return "a favourite" }
    guard let rating = song.tags.rating, rating.count > 3 else { return nil }
    return "rated \(rating.glyphs)"
  }
}
