import SegueCore

/// Takes in the list of all of a server's songs, page by page. Each song keeps its id in the
/// library, whichever of its id, path and tags has changed on the server.
package final class ServerImport {
  /// A song in the server's list, and the library's song that it is, if any.
  private struct Match {
    let listed: ServerSong
    var known: KnownServerSong?
  }

  package private(set) var counts: ImportCounts = ImportCounts()

  private var hasChangedLibrary: Bool = false
  private let server: Server
  private let source: Source
  private var listed: Set<SongID> = []
  /// Songs that resemble known ones, which may yet be listed themselves.
  private var undecided: [ServerSong] = []
  private var folders: Set<FilePath> = []
  /// Whether the library had none of the server's songs, so that none need be looked for.
  private let isFirst: Bool

  package init(from server: Server, into source: Source, in database: Database) throws {
    self.server = server
    self.source = source
    isFirst = try database.serverSongs(of: server.id).isEmpty()
  }

  package var hasSeenSongs: Bool { !listed.isEmpty || !undecided.isEmpty }

  /// Whether the library has changed since this was last asked.
  package func takeNews() -> Bool { exchange(&hasChangedLibrary, with: false) }

  /// No song may be given twice.
  package func take(_ songs: [ServerSong], in database: Database) throws {
    var matches: [Match] = []
    for song in songs {
      if isFirst {
        matches.append(Match(listed: song))
      } else if let known = try claim(.sure, for: song, in: database) {
        matches.append(Match(listed: song, known: known))
      } else if try candidates(for: song, in: database).isEmpty {
        matches.append(Match(listed: song))
      } else {
        undecided.append(song)
      }
    }
    try store(matches, in: database)
  }

  /// Call it once all songs have been taken. It gives those that the server has not listed.
  package func finish(in database: Database) throws -> [KnownServerSong] {
    for likeness in KnownServerSong.Likeness.allCases {
      let matches: [Match] = try undecided.map { song in
        Match(listed: song, known: try claim(likeness, for: song, in: database))
      }
      undecided = matches.filter { $0.known == nil }.map(\.listed)
      try store(matches.filter { $0.known != nil }, in: database)
    }
    let new: [Match] = undecided.map { Match(listed: $0) }
    undecided = []
    try store(new, in: database)

    let known = database.serverSongs(of: server.id)
    return try known.present().filter { !listed.contains($0) }.compactMap(known.song)
  }

  private func candidates(for song: ServerSong, in database: Database) throws -> [KnownServerSong] {
    try database.serverSongs(of: server.id).songs(like: song).filter { !listed.contains($0.song) }
  }

  private func claim(
    _ likeness: KnownServerSong.Likeness, for song: ServerSong, in database: Database
  ) throws -> KnownServerSong? {
    let isMeant: (KnownServerSong) -> Bool = { [self] known in
      known.likeness(to: song) == likeness && !listed.contains(known.song)
    }
    // Nearly every song is found by the first, which is one lookup.
    let found =
      try database.serverSongs(of: server.id).songs(withID: song.id).first(where: isMeant)
      ?? candidates(for: song, in: database).first(where: isMeant)
    if let found { listed.insert(found.song) }
    return found
  }
}

// MARK: - Storing

extension ServerImport {
  private func store(_ matches: [Match], in database: Database) throws {
    var changed: [Match] = []
    for match in matches {
      let song = match.listed
      guard let known = match.known, known.isInSource, known.isUnchanged(in: song) else {
        changed.append(match)
        continue
      }
      counts.unchanged += 1
      if source.isUnfinished { try addFolders(above: song.path(below: source.path), in: database) }
      try takeMarks(of: song, for: known.song, since: known.agreed, in: database)
    }
    for batch in changed.chunks(of: SongRepository.batchSize) {
      try write(Array(batch), in: database)
    }
  }

  private func write(_ changed: [Match], in database: Database) throws {
    var paths: Set<FilePath> = []
    let songs: [Song] = try changed.map { match in
      try song(for: match.listed, known: match.known, beside: &paths, in: database)
    }
    let ids = try SongWriter(database).store(songs)
    hasChangedLibrary = true

    for (id, match) in zip(ids, changed) {
      let song = match.listed
      let known = match.known
      var agreed = known?.agreed ?? ServerMarks(rating: song.marks.rating)
      if known?.id != song.id { agreed = agreed.surviving(in: song.marks) }
      listed.insert(id)
      try database.serverSongs(of: server.id).link(id, to: song, agreeing: agreed)
      try takeMarks(of: song, for: id, since: agreed, in: database)
    }
    for path in paths { try addFolders(above: path, in: database) }
  }

  private func takeMarks(
    of song: ServerSong, for id: SongID, since agreed: ServerMarks, in database: Database
  ) throws {
    let marks = database.marks(on: server.id)
    if try marks.take(song.marks, lastPlayed: song.lastPlayed, of: id, since: agreed) {
      hasChangedLibrary = true
    }
  }

  /// The song as it is to be stored. Its path joins `paths`.
  private func song(
    for listed: ServerSong, known: KnownServerSong?, beside paths: inout Set<FilePath>,
    in database: Database
  ) throws -> Song {
    let old = try known.flatMap { try database.songs.song($0.song) }
    let path = try unusedPath(for: listed, as: old?.id ?? .unsaved, beside: paths, in: database)
    paths.insert(path)

    var song = old ?? Song(id: .unsaved, location: .server(path), tags: Tags())
    let edits = try old.map { try database.tagEdits.edits(of: $0.id) } ?? [:]
    let rating = old == nil ? Stars(Double(listed.marks.rating)) : old?.tags.rating
    song.tags = listed.tags.applying(edits)
    song.tags.set(rating?.text, for: .rating)
    song.audio = listed.audio
    song.asset.location = .server(path)
    song.asset.source = source.id
    song.asset.isMissing = false
    song.asset.fingerprint = listed.fingerprint
    song.asset.soundprint = listed.fingerprint

    if old == nil || song.membership == .outside {
      song.membership = .library
      song.added = listed.added ?? 0
      counts.added += 1
    } else if song.isInLibrary {
      counts.updated += 1
    }
    return song
  }

  /// Paths that a server makes up are not always its songs' own.
  private func unusedPath(
    for listed: ServerSong, as song: SongID, beside others: Set<FilePath>, in database: Database
  ) throws -> FilePath {
    let stated = listed.path(below: source.path)
    let known = database.serverSongs(of: server.id)
    guard try others.contains(stated) || known.isTaken(stated, byOtherThan: song) else {
      return stated
    }
    let ending = stated.fileExtension.isEmpty ? "" : "." + stated.fileExtension
    return stated.withoutExtension.appending(" (\(listed.id.utf8.stableName()))\(ending)")
  }

  /// The section Folders knows folders by their rows in the path index.
  private func addFolders(above path: FilePath, in database: Database) throws {
    var folder = path.parent
    while source.path.contains(folder), folders.insert(folder).inserted {
      _ = try database.files.addFolder(folder, to: source.id)
      folder = folder.parent
    }
  }
}

extension KnownServerSong {
  fileprivate func isUnchanged(in listed: ServerSong) -> Bool {
    id == listed.id && entryPrint == listed.entryPrint
  }
}
