import SegueCore
import SegueMedia
import SegueSources
import SegueStore
import SegueSystem

/// Keeps a playlist in step with each playlist file in a source.
struct FollowedPlaylists: Sendable {
  /// Files up to this size are fetched in batches, as a distant source may have one in each album.
  private static let smallFileBytes: Int = 1 << 14
  private static let batchSize: Int = 200

  let library: Library
  let home: FilePath
  let helperProgram: FilePath?

  /// Call it when a scan has read the source's songs.
  func update(after scan: FolderScan, of source: Source, control: JobControl) throws {
    guard !scan.report.isSourceOffline else { return }
    let changed = scan.report.changedPlaylists
    let hasAnyGone = try library.read {
      try !$0.playlists.ofUnlistedFiles(below: source.path).isEmpty
    }
    guard hasAnyGone || !changed.isEmpty else { return }

    var skipped = 0
    defer { scan.notePlaylistsChanged(skipped: skipped) }
    try library.write(durable: false) {
      try $0.playlists.deleteThoseOfUnlistedFiles(below: source.path)
    }
    try control.begin(.importing, total: changed.count)
    // An entry that is not found shows as a missing song.
    let loose = LooseSongs(library: library, home: home, helperProgram: helperProgram) { _ in }
    for batch in changed.chunks(of: Self.batchSize) {
      let fetched = try Self.contentsOfSmallFiles(among: Array(batch), control: control)
      for (file, contents) in zip(batch, fetched) {
        try control.advance(by: 1, at: file.path)
        do {
          let items =
            try contents.map(PlaylistFile.parse) ?? PlaylistFile.items(at: file.path)
          try follow(file, having: items, with: loose)
        } catch let failure as Failure where failure.kind != .storage {
          skipped += 1
          try skip(file, for: failure)
        }
      }
    }
  }

  /// Nil for a file that is to be read by itself, which also tells what is wrong with it.
  private static func contentsOfSmallFiles(among files: [ChangedPlaylist], control: JobControl)
    throws -> [[UInt8]?]
  {
    try Crew.answers(to: files) { file in
      try control.advance(by: 0, at: file.path)
      RightOfWay.giveWay()
      do {
        return try FileSystem.contents(of: file.path, limit: smallFileBytes)
      } catch {
        return nil
      }
    }
  }

  private func skip(_ file: ChangedPlaylist, for failure: Failure) throws {
    let stamp = failure.kind == .unsupported ? file.stamp : nil
    try library.write(durable: false) {
      try $0.files.noteReading(
        of: file.id, stamp: stamp, isAudio: false, skippedFor: failure.message)
    }
  }

  private func follow(
    _ file: ChangedPlaylist, having items: PlaylistFile.Items, with loose: LooseSongs
  ) throws {
    let isWanted = try library.read { try !Self.isListOfAlbum(items, at: file.path, in: $0) }
    let songs = try isWanted ? loose.songs(for: items, of: file.path).songs : []
    try library.write(durable: false) { database in
      let isStillListed = try database.files.noteReading(
        of: file.id, stamp: file.stamp, isAudio: false, skippedFor: nil)
      guard isStillListed else { return }
      let playlists = database.playlists
      if isWanted {
        try playlists.follow(file.path, with: songs) {
          try playlists.blank(named: Self.unusedName(for: file.path, among: playlists)).playlist
        }
      } else if let known = try playlists.playlist(following: file.path) {
        _ = try playlists.set(known.id, to: nil)
      }
    }
  }

  /// Rippers leave one beside each album. It is named after the album, and has all of it in order.
  private static func isListOfAlbum(
    _ items: PlaylistFile.Items, at path: FilePath, in database: Database
  ) throws -> Bool {
    let name = FoldedText(path.titleFromName).key
    var listed: [Song] = []
    for item in items {
      let entry = item.entry.bytes.map { $0 == UInt8(ascii: "\\") ? UInt8(ascii: "/") : $0 }
      let songs = try database.songs.songs(at: .file(path.parent / FilePath(bytes: entry)))
      guard let album = songs.first?.tags.album, name.contains(FoldedText(album).key) else {
        return false
      }
      listed += songs
    }
    guard let album = listed.first?.albumID else { return false }
    return try database.lists.songs(of: .album(album)) == listed.map(\.id)
  }

  private static func unusedName(for path: FilePath, among playlists: PlaylistRepository) throws
    -> String
  {
    let name = path.titleFromName
    guard try playlists.playlist(named: name) != nil else { return name }
    return try playlists.unusedName(like: "\(name) (\(path.parent.tidiedName))")
  }
}
