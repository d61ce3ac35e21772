import SegueCore
import SegueMedia
import SegueSources
import SegueStore
import SegueSystem

/// Keeps a playlist in step with each playlist file in a source.
struct FollowedPlaylists: Sendable {
  let library: Library
  let home: FilePath
  let helperProgram: FilePath?

  /// Call it when a scan has read the source's songs.
  func update(after scan: Scan, of source: Source, control: JobControl) throws {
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
    for file in changed {
      try control.advance(by: 1, at: file.path)
      do {
        try follow(file, with: loose)
      } catch let failure as Failure where failure.kind != .storage {
        skipped += 1
        let stamp = failure.kind == .unsupported ? file.stamp : nil
        try library.write(durable: false) {
          try $0.files.noteReading(
            of: file.id, stamp: stamp, isAudio: false, skippedFor: failure.message)
        }
      }
    }
  }

  private func follow(_ file: ChangedPlaylist, with loose: LooseSongs) throws {
    let items = try PlaylistFile.items(at: .file(file.path))
    let isWanted = try library.read { try !Self.isListOfAlbum(items, at: file.path, in: $0) }
    let songs = try isWanted ? loose.songs(for: items, of: .file(file.path)).songs : []
    try library.write(durable: false) { database in
      let isStillListed = try database.files.noteReading(
        of: file.id, stamp: file.stamp, isAudio: false, skippedFor: nil)
      guard isStillListed else { return }
      let playlists = database.playlists
      let known = try playlists.playlist(following: file.path)
      guard isWanted else {
        if let known { _ = try playlists.set(known.id, to: nil) }
        return
      }
      var contents =
        try known.map { PlaylistContents(playlist: $0) }
        ?? playlists.blank(named: Self.unusedName(for: file.path, among: playlists))
      contents.playlist.file = file.path
      contents.append(songs)
      _ = try playlists.set(contents.playlist.id, to: contents)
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
