/// A song as its server lists it.
package struct ServerSong: Equatable, Sendable {
  package var id: String
  /// As the server gives it, which may be made up, shared with another song, or empty.
  package var path: String = ""
  package var fileExtension: String = ""
  package var tags: Tags = Tags()
  package var audio: AudioProperties = AudioProperties()
  package var bytes: Int = 0
  package var cover: String?
  package var marks: ServerMarks = ServerMarks()
  /// These two are in seconds since 1970.
  package var added: Int?
  package var lastPlayed: Int?

  package init(id: String) {
    self.id = id
  }

  /// Where it lies below its server's root. No step leads up or out.
  package func path(below root: FilePath) -> FilePath {
    let stated = path.split { $0 == "/" || $0 == "\\" }.map(String.init)
    let steps = stated.isEmpty ? stepsByTags : stated
    let kept = steps.compactMap(\.tidied).filter { $0 != "." && $0 != ".." }
    let deepest = kept.isEmpty ? ["_"] : kept.suffix(Limits.folderDepth)
    return deepest.reduce(root) { $0 / FilePath($1) }
  }

  private var stepsByTags: [String] {
    let name = (tags.title ?? id) + (fileExtension.isEmpty ? "" : "." + fileExtension)
    let steps = [tags.albumArtist ?? tags.artist, tags.album, name]
    return steps.compactMap { $0?.replacing("/", with: "_") }
  }
}

// MARK: - Hashes, which are stored

extension ServerSong {
  package var pathPrint: Int { path.utf8.stableHash() }

  /// Of the tags that tell it from other songs.
  package var namePrint: Int {
    let fields: [Field] = [.title, .artist, .album, .disc, .track]
    return Self.hash(fields.map(tags.value))
  }

  /// It changes with the file.
  package var fingerprint: Int {
    let seconds = Int(audio.duration ?? 0)
    return Self.hash([fileExtension], seed: bytes &+ (seconds << 40))
  }

  /// It changes with all that is said of the song, but for its id and marks.
  package var entryPrint: Int {
    let values = tags.fields.map { $0.name + tags[$0] }
    let loudness = audio.loudness
    let numbers = [loudness.trackGain, loudness.trackPeak, loudness.albumGain, loudness.albumPeak]
    let gains = numbers.map { $0?.description }
    return Self.hash([path, cover] + values + gains, seed: fingerprint)
  }

  private static func hash(_ texts: [String?], seed: Int = 0) -> Int {
    texts.reduce(seed) { ($1 ?? "").utf8.stableHash(seed: $0) }
  }
}
