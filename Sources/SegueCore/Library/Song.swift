/// Loudness tags: gains in decibels toward the ReplayGain level, and peaks where 1 is full scale.
package struct Loudness: Equatable, Sendable {
  package var trackGain: Double?
  package var trackPeak: Double?
  package var albumGain: Double?
  package var albumPeak: Double?

  package init() {}
}

/// What a file's sound is like.
package struct AudioProperties: Equatable, Sendable {
  package var duration: Double?
  package var codec: String?
  /// In kilobits a second.
  package var bitRate: Int?
  package var sampleRate: Int?
  package var channels: Int?
  package var loudness: Loudness = Loudness()

  package init() {}

  package var summary: String {
    let rate = sampleRate.map { Wording.decimal(Double($0) / 1000) + " kHz" }
    let layout = channels.map { $0 == 1 ? "mono" : $0 == 2 ? "stereo" : "\($0) channels" }
    return [codec, bitRate.map { "\($0) kbit/s" }, rate, layout].compactMap(\.self).joined(
      separator: " · ")
  }
}

/// Tells whether a file has changed since it was read.
package struct FileStamp: Equatable, Sendable {
  package var size: Int
  /// In nanoseconds since 1970.
  package var modified: Int

  package init(size: Int, modified: Int) {
    self.size = size
    self.modified = modified
  }
}

/// All that reading one file tells.
package struct SongFile: Equatable, Sendable {
  package var path: FilePath
  package var tags: Tags
  package var audio: AudioProperties = AudioProperties()
  package var stamp: FileStamp = FileStamp(size: 0, modified: 0)
  /// A hash of the file's size and both its ends, by which it is known after a move.
  package var fingerprint: Int = 0
  /// A hash of the end of the sound, which retagging leaves alone.
  package var soundprint: Int = 0

  package init(path: FilePath, tags: Tags = Tags()) {
    self.path = path
    self.tags = tags
  }
}

package struct Song: Equatable, Sendable {
  package var id: Int
  package var path: FilePath
  package var tags: Tags
  package var audio: AudioProperties = AudioProperties()
  package var span: Span = .whole
  package var albumID: Int?
  /// Whose album it is on, also when no tag says so.
  package var albumArtist: String?
  /// False when the file is missing or its source is offline, and there is no offline copy.
  package var isAvailable: Bool = true
  package var isInLibrary: Bool = true
  package var isFavourite: Bool = false
  package var hasOfflineCopy: Bool = false
  package var plays: Int = 0
  /// In seconds since 1970.
  package var added: Int = 0
  package var lastPlayed: Int?
  /// Where listening stopped, for files long enough to remember it.
  package var bookmark: Double?

  package init(id: Int, path: FilePath, tags: Tags) {
    self.id = id
    self.path = path
    self.tags = tags
  }

  package var location: Location { Location(bytes: path.bytes) }
  package var title: String { tags.title ?? path.titleFromName }
  package var remembersPosition: Bool { (audio.duration ?? 0) > 20 * 60 }
  package var byline: String { tags.artist.map { "\(title) · \($0)" } ?? title }
}

extension Song: JSONConvertible {
  package var json: JSON {
    JSON([
      "id": id, "path": path, "title": title, "artist": tags.artist, "artists": tags.artists,
      "album": tags.album,
      "album_artist": albumArtist, "track": tags.track, "disc": tags.disc, "year": tags.year,
      "genre": tags.genre,
      "duration": audio.duration, "available": isAvailable, "favourite": isFavourite,
      "plays": plays,
      "last_played": lastPlayed, "offline": hasOfflineCopy,
    ])
  }
}
