import SegueCore
import SegueMedia
import SegueStore

/// Makes the catalog for each kind of source.
package struct Catalogs: Sendable {
  private let library: Library
  private let helperProgram: FilePath?

  package init(library: Library, helperProgram: FilePath?) {
    self.library = library
    self.helperProgram = helperProgram
  }

  /// `watcher`, if there is one, is told of each folder before it is listed.
  package func catalog(for source: Source, watcher: FolderWatcher? = nil) -> any Catalog {
    switch source.kind {
    case .folder:
      FolderCatalog(
        source: source, library: library, helperProgram: helperProgram, watcher: watcher)
    }
  }

  /// Opens an asset to be read whole, through its source if it has one.
  package func open(_ location: Location, in id: SourceID) throws -> any ByteSource {
    let sources = try library.read { try $0.sources.all() }
    if let source = sources.first(where: { $0.id == id }) {
      return try catalog(for: source).open(location)
    }
    return try location.openToReadWhole()
  }

  /// Reads one file as a scan would.
  package func read(_ path: FilePath) throws -> SongFile {
    try SongReader(helper: MediaHelper(program: helperProgram)).read(path)
  }
}

extension Location {
  /// Opens it for large reads, and past the cache of streams.
  func openToReadWhole() throws -> any ByteSource {
    switch self {
    case .file(let path):
      return try FileSource(path, blockSize: 1 << 18)
    case .web(let address):
      var options = NetworkOptions()
      options.cache = .off
      return try RemoteSource(address, options: options, cache: nil)
    }
  }
}
