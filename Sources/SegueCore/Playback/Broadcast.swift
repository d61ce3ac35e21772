/// What a live stream says of itself. It has no end and no way back.
package struct Broadcast: Equatable, Sendable {
  /// What stations put between an artist and a title.
  private static let separators: [String] = [" - ", " – ", " — "]

  package var station: String?
  /// What is on the air, as the station words it.
  package var title: String?

  package init(station: String? = nil, title: String? = nil) {
    self.station = station
    self.title = title
  }

  /// The title split at its first dash. Nil while the station names nothing.
  package var song: (artist: String?, title: String)? {
    guard let title else { return nil }
    // Tidying has taken the spaces from a dash that has nothing on one side.
    let padded = " \(title) "
    let dashes = Self.separators.compactMap { padded.firstRange(of: $0) }
    guard let dash = dashes.min(by: { $0.lowerBound < $1.lowerBound }) else { return (nil, title) }
    let before = padded[..<dash.lowerBound].trimmed.nonEmpty
    guard let after = padded[dash.upperBound...].trimmed.nonEmpty else {
      return before.map { (nil, $0) }
    }
    return (before, after)
  }
}

extension Song {
  /// Whether it is a URL that is called only after its address.
  package var isUnnamedURL: Bool { location.webAddress?.titleFromName == title }

  /// The song that is on the air, with the station as its album.
  package func onAir(in broadcast: Broadcast) -> Song {
    var shown = self
    if isUnnamedURL, let station = broadcast.station { shown.tags.title = station }
    guard let song = broadcast.song else { return shown }
    shown.tags.album = shown.title
    shown.tags.artists = [song.artist].compactMap(\.self)
    shown.tags.title = song.title
    return shown
  }
}
