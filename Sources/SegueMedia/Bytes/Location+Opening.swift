import SegueCore

extension Location {
  /// Its bytes, for a look at its pictures. Nothing that comes from the web is kept.
  func openUncached() throws -> any ByteSource {
    switch self {
    case .file(let path):
      return try FileSource(path)
    case .web(let address):
      var options = NetworkOptions()
      options.cache = .off
      options.retries = 1
      return try RemoteSource(WebFile(address), options: options, cache: nil)
    case .server:
      throw Failure("It is on a server, and is not a file", kind: .unsupported)
    }
  }
}
