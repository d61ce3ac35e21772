import SegueCore

extension Location {
  /// Its bytes. `network`, `cache` and `onWait` matter only on the web.
  package func open(
    network: NetworkOptions,
    cache: StreamCache?,
    onWait: @escaping RemoteSource.WaitObserver = { _ in }
  ) throws -> any ByteSource {
    switch self {
    case .file(let path): try FileSource(path)
    case .web(let address):
      try RemoteSource(WebFile(address), options: network, cache: cache, onWait: onWait)
    case .server: throw Failure("It is on a server, and is not a file", kind: .unsupported)
    }
  }
}
