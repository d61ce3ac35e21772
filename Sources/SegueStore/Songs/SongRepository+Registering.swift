import SegueCore

/// Songs that were not imported.
extension SongRepository {
  /// Makes songs for files without putting them in the library, or refreshes those already known.
  /// Of two readings of one file, the later counts.
  @discardableResult
  package func register(_ files: [SongFile]) throws -> [SongID] {
    var songs: [Song] = []
    var lastReadings: [FilePath: Int] = [:]
    for (index, file) in files.enumerated() {
      lastReadings[file.path] = index
    }
    let roots = try database.sources.all().map(\.path)
    for (index, var file) in files.enumerated() where lastReadings[file.path] == index {
      file.guessMissingTags(below: roots.first { $0.contains(file.path) })
      let here = try self.songs(at: .file(file.path))
      let known = try keepOrMarkMissing(here, replacedBy: file)
      if known.isEmpty {
        songs += Song.all(in: file)
      } else {
        songs += try database.divisions.update(known, from: file)
      }
    }
    let ids = try SongWriter(database).store(songs)
    return zip(ids, songs).filter { $1.membership != .superseded }.map(\.0)
  }

  /// Gives the songs if the file is still they. If it is another song, they are marked as missing.
  func keepOrMarkMissing(_ former: [Song], replacedBy file: SongFile) throws -> [Song] {
    guard let song = former.first else { return [] }
    let edits = try database.tagEdits.edits(of: song.id)
    let isSame =
      switch SongIdentity.likeness(of: file, inPlaceOf: song, edits: edits) {
      case .same: true
      case .other: false
      // As when a file has grown since it was seen half copied. A mistake here costs nothing.
      case .unclear: try edits.isEmpty && !hasHistory(song)
      }
    if isSame { return former }
    try database.assets.markMissing(song.asset.id)
    return []
  }

  private func hasHistory(_ song: Song) throws -> Bool {
    if song.plays > 0 || song.isFavourite || song.bookmark != nil { return true }
    return try database.copies.isWanted(song.id)
      || database.exists("SELECT 1 FROM playlist_entries WHERE song_id = ?", song.id)
  }

  /// The songs of what cannot be read now: a URL, or a file that is not there. One is made if the
  /// location is new.
  package func register(unread location: Location, title: String? = nil) throws -> [SongID] {
    let known = try songs(at: location)
    if let title, let song = known.first { try learnName(title, of: song.id) }
    guard known.isEmpty else { return known.map(\.id) }
    var song = Song(id: .unsaved, location: location, tags: Tags(title: title))
    song.membership = .outside
    song.asset.isMissing = location.webAddress == nil
    return try SongWriter(database).store([song])
  }
}
