import SegueCore
import SegueMedia
import SegueStore

/// Gives the way into each kind of source.
package struct SourceAccess: Sendable {
  private let library: Library
  private let helperProgram: FilePath?
  private let secrets: Secrets

  package init(library: Library, helperProgram: FilePath?, secrets: Secrets) {
    self.library = library
    self.helperProgram = helperProgram
    self.secrets = secrets
  }

  /// `watcher`, if there is one, is told of each folder before it is listed.
  package func scan(
    of source: Source, watcher: FolderWatcher? = nil,
    didChangeLibrary: @escaping @Sendable () -> Void = {}
  ) -> any Scan {
    switch source.kind {
    case .folder:
      let catalog = FolderCatalog(
        source: source, library: library, helperProgram: helperProgram, watcher: watcher)
      return FolderScan(
        of: source, through: catalog, into: library, didChangeLibrary: didChangeLibrary)
    case .server:
      return ServerScan(
        of: source, into: library, secrets: secrets, didChangeLibrary: didChangeLibrary)
    }
  }

  /// Opens an asset for large reads, and past the cache of streams.
  package func open(_ asset: Asset) throws -> any ByteSource {
    var options = NetworkOptions()
    options.cache = .off
    switch asset.location {
    case .file(let path):
      return try FileSource(path, blockSize: 1 << 18)
    case .web(let address):
      return try RemoteSource(WebFile(address), options: options, cache: nil)
    case .server:
      guard let file = WebFile(asset, secrets: secrets) else { throw Failure.notOnServer }
      return try RemoteSource(file, options: options, cache: nil)
    }
  }

  /// Reads one file as a scan would.
  package func read(_ path: FilePath) throws -> SongFile {
    try SongReader(helper: MediaHelper(program: helperProgram)).read(path)
  }
}
