/// Somewhere that the library draws its songs from.
package struct Source: Equatable, Sendable {
  /// Says how it is scanned. The raw values are stored.
  package enum Kind: String, Sendable {
    /// A folder, or a single file.
    case folder
    /// An account on a Subsonic server.
    case server
  }

  package var id: SourceID
  package var kind: Kind = .folder
  /// As the listener named it. For a server, its root.
  package var path: FilePath
  /// With links resolved, to tell when two sources overlap. For a server, its address.
  package var realPath: FilePath
  /// Why it cannot be reached, while it cannot.
  package var problem: String?
  package var lastSync: Int?
  /// Whether a scan of it was started and has not finished.
  package var isUnfinished: Bool = false
  /// See `FolderCatalog.rootIdentity`. As at the last whole scan.
  package var rootIdentity: Int?
  package var awayVolumes: [Volume] = []
  package var songs: Int = 0
  package var hasSeveralAlbums: Bool = false
  package var missing: Int = 0
  package var skipped: Int = 0
  /// All the audio files seen in it, imported or not.
  package var files: Int = 0

  package init(id: SourceID, path: FilePath, realPath: FilePath) {
    self.id = id
    self.path = path
    self.realPath = realPath
  }

  package var isOffline: Bool { problem != nil }

  /// The word that reports and the Sync tab show.
  package var state: String {
    if isOffline { return "offline" }
    return isUnfinished ? "unfinished" : "online"
  }
}

extension Source: JSONConvertible {
  package var json: JSON {
    JSON([
      "id": id,
      "path": path,
      "state": state,
      "problem": problem,
      "offline_folders": awayVolumes.map(\.path),
      "songs": songs,
      "missing": missing,
      "skipped": skipped,
      "files": files,
      "last_sync": lastSync,
      "kind": kind.rawValue,
      "url": kind == .server ? realPath : nil,
    ])
  }
}

/// A folder or file in a source, known by its path alone.
package struct SourceItem: Equatable, Sendable {
  package var path: FilePath
  package var isFolder: Bool
  /// How many audio files it is or holds.
  package var files: Int = 1
  /// How many of those are in the library.
  package var imported: Int = 0
  /// Why it could not be imported.
  package var reason: String?

  package init(path: FilePath, isFolder: Bool) {
    self.path = path
    self.isFolder = isFolder
  }
}
