/// A span of an asset, usually all of it, with its tags and what the listener has done with it.
package struct Song: Equatable, Sendable {
  /// Whether a song is part of the library. The raw values are stored.
  package enum Membership: Int, Sendable {
    /// Known only because it was played, queued or listed, or its source has been removed.
    case outside = 0
    case library = 1
    /// Removed by the listener, so scans leave it out.
    case removed = 2
    /// Its file is divided otherwise now, as a cue sheet has come, changed or gone. It is the
    /// same song again if that is taken back.
    case superseded = 3
    /// A URL that is listed under Stations, and in no other section.
    case station = 4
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
  /// The speed that was chosen for its `book`.
  package var speed: Double?
  package var chapters: [Chapter] = []
  /// What Segue has measured for want of ReplayGain tags. Until then it is empty.
  package var measuredLoudness: Loudness = Loudness()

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
  package var remembersPosition: Bool { (audio.duration ?? 0) > Self.bookmarkSeconds || isBook }
  package var loudness: Loudness { audio.loudness.hasGain ? audio.loudness : measuredLoudness }
  /// Whether its file holds other songs too.
  package var isPart: Bool { span != .whole }
  /// Unlike the end of its span, it is known for the last song of a file too.
  var endInFile: Double { span.start + (audio.duration ?? 0) }

  /// Whose album it is on, one by one.
  package var albumArtists: [String] {
    let joinsArtists = tags.value(of: .artistNames) != nil && albumArtist == tags.artist
    let stated = tags.names(in: joinsArtists ? .artist : .albumArtist)
    return stated.isEmpty ? [albumArtist].compactMap(\.self) : stated
  }
}

// MARK: - Reading files

extension Song {
  /// The songs in a file that the library does not know yet.
  package static func all(in file: SongFile) -> [Song] {
    guard !file.parts.isEmpty else { return [Song(file)] }
    return file.parts.map { Song(file, part: $0) }
  }

  /// A new song. Without a part, it is the whole file.
  package init(_ file: SongFile, part: SongFile.Part? = nil) {
    self.init(id: .unsaved, location: .file(file.path), tags: file.tags)
    membership = .outside
    update(from: file, part: part, edits: [:])
  }

  /// Takes what was read from its file, with the listener's edits laid over it, and keeps its id
  /// and history. Without a part, it is the whole file.
  package mutating func update(from file: SongFile, part: SongFile.Part?, edits: TagEdits) {
    asset.update(from: file)
    audio = file.audio
    span = part?.span ?? .whole
    tags = (part?.tags ?? file.tags).applying(edits)
    chapters = part == nil ? file.chapters : []
    guard let part else { return }
    audio.duration = (span.end ?? file.audio.duration).map { $0 - part.span.start }
    audio.loudness = part.loudness
  }
}
