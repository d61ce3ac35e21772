/// What the desktop's media controls and lock screen show of a player.
public struct MediaInfo: Equatable, Sendable {
  /// Nil shows the file's name.
  public var title: String?
  public var artist: String?
  public var album: String?
  /// A picture's path or URL.
  public var artwork: String?

  public init(
    title: String? = nil, artist: String? = nil, album: String? = nil, artwork: String? = nil
  ) {
    self.title = title
    self.artist = artist
    self.album = album
    self.artwork = artwork
  }
}
