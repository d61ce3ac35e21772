/// A span of an asset, usually all of it, with its tags and what the listener has done with it.
package struct Song: Equatable, Sendable {
  /// Whether a song is part of the library. The raw values are stored.
  package enum Membership: Int, Sendable {
    /// Known only because it was played, queued or listed, or its source has been removed.
    case outside = 0
    case library = 1
    /// Removed by the listener, so scans leave it out.
    case removed = 2
  }

  /// A song that is longer than this remembers where listening stopped.
  private static let bookmarkSeconds: Double = 20 * 60

  package var id: SongID
  package var asset: Asset
  package var span: Span = .whole
  package var tags: Tags
  /// Its duration is that of the span.
  package var audio: AudioProperties = AudioProperties()
  package var membership: Membership = .library
  package var albumID: AlbumID?
  /// Whose album it is on, also when no tag says so.
  package var albumArtist: String?
  /// False when the asset is missing or its source is offline, and there is no offline copy.
  package var isAvailable: Bool = true
  package var isFavourite: Bool = false
  package var hasOfflineCopy: Bool = false
  package var plays: Int = 0
  /// In seconds since 1970. Zero until it is stored.
  package var added: Int = 0
  package var lastPlayed: Int?
  /// Where listening stopped, if it `remembersPosition`.
  package var bookmark: Double?

  package init(id: SongID, asset: Asset, tags: Tags) {
    self.id = id
    self.asset = asset
    self.tags = tags
  }

  package init(id: SongID, location: Location, tags: Tags) {
    self.init(id: id, asset: Asset(location: location), tags: tags)
  }

  package var location: Location { asset.location }
  package var isInLibrary: Bool { membership == .library }
  package var title: String { tags.title ?? location.titleFromName }
  package var byline: String { tags.artist.map { "\(title) · \($0)" } ?? title }
  package var remembersPosition: Bool { (audio.duration ?? 0) > Self.bookmarkSeconds }
}

// MARK: - Reading files

extension Song {
  /// The song that is the whole of a file that the library does not know yet.
  package init(_ file: SongFile) {
    self.init(id: .unsaved, location: .file(file.path), tags: file.tags)
    asset.update(from: file)
    audio = file.audio
    membership = .outside
  }

  /// Takes what was read from its file, with the listener's edits laid over it, and keeps its id
  /// and history. A file's tags, length and loudness say nothing of a song that is only part of it.
  package mutating func update(from file: SongFile, edits: TagEdits) {
    asset.update(from: file)
    var read = file.audio
    if span == .whole {
      tags = file.tags.applying(edits)
    } else {
      read.duration = audio.duration
      read.loudness = audio.loudness
    }
    audio = read
  }
}
