import SegueCore
import SegueStore
import SegueSystem
import TestSupport

@testable import SegueSources

/// A library, and folders of real files to scan into it.
struct ScannedFolder {
  let scratch: Scratch
  let library: Library

  init() throws {
    scratch = try Scratch()
    library = try Library(path: scratch.path / "data/library.sqlite")
  }

  func path(_ name: FilePath) -> FilePath {
    scratch.path / name
  }

  /// Writes an MP3 whose sound differs with `frames`, and whose bytes also differ with its title.
  func write(_ name: FilePath, title: String, frames: Int = 1) throws {
    let tag = id3(version: 3, [("TIT2", [0] + title.utf8)])
    try scratch.write(name, tag + Array(repeating: silentMP3, count: frames).joined())
  }

  func move(_ old: FilePath, to new: FilePath) throws {
    try FileSystem.makeFolders(path(new).parent)
    try FileSystem.rename(path(old), to: path(new))
  }

  /// The source at a folder, which is added if it is new.
  func source(_ name: FilePath, importing: Bool = true) throws -> Source {
    try library.write { database in
      if importing { try database.sources.choose(path(name)) }
      return try database.sources.adopt(path(name), realPath: path(name)).source
    }
  }

  @discardableResult
  func scan(_ name: FilePath = "music", only targets: [FilePath]? = nil) throws -> ScanReport {
    let source = try source(name)
    let catalog = FolderCatalog(source: source, library: library, helperProgram: nil, watcher: nil)
    let scan = FolderScan(of: source, through: catalog, into: library)
    try scan.run(targets?.map(path) ?? [source.path], control: JobControl())
    return scan.report
  }

  func song(at name: FilePath) throws -> Song? {
    try library.read { try $0.songs.songs(at: .file(path(name))).first }
  }

  /// Those of the songs in the library that can be played, in order.
  func titles() throws -> [String] {
    try library.read { database in
      let ids = try database.lists.listing(of: .songs).rows.compactMap(\.songID)
      return try ids.compactMap(database.songs.song).filter(\.isAvailable).map(\.title)
    }
  }
}
