/// Where an asset's bytes are.
package enum Location: Hashable, Sendable, CustomStringConvertible {
  case file(FilePath)
  case web(WebAddress)
  /// A path below a server's root. It only names the asset, whose `ServerFile` leads to its bytes.
  case server(FilePath)

  /// Reads what `bytes` gives.
  package init(bytes: [UInt8]) {
    if let address = WebAddress(bytes: bytes) {
      self = .web(address)
    } else {
      let path = FilePath(bytes: bytes)
      self = path.isOnServer ? .server(path) : .file(path)
    }
  }

  /// Reads what a listener or another program names: a URL, or a path that may be relative to
  /// `folder`. A leading tilde stands for `home`, if that is given.
  package init(typed bytes: [UInt8], in folder: FilePath, home: FilePath? = nil) {
    if let path = FilePath(fileURL: bytes) {
      self = .file(path.absolute(in: folder))
    } else if URLSyntax.scheme(of: bytes) != nil {
      self.init(bytes: bytes)
    } else {
      let path = FilePath(bytes: bytes)
      let expanded = home.map(path.expandingTilde) ?? path
      self = .file(expanded.absolute(in: folder))
    }
  }

  package init(typed text: String, in folder: FilePath, home: FilePath? = nil) {
    self.init(typed: Array(text.utf8), in: folder, home: home)
  }

  /// Its exact spelling, for storing. It may hold a password: show `description`.
  package var bytes: [UInt8] {
    switch self {
    case .file(let path), .server(let path): path.bytes
    case .web(let address): address.bytes
    }
  }

  /// Nil for what is not on a file system.
  package var filePath: FilePath? {
    switch self {
    case .file(let path): path
    case .web, .server: nil
    }
  }

  /// Its place among folders, on a file system or on a server.
  package var path: FilePath? {
    switch self {
    case .file(let path), .server(let path): path
    case .web: nil
    }
  }

  /// Nil for what is not on the web.
  package var webAddress: WebAddress? {
    switch self {
    case .file, .server: nil
    case .web(let address): address
    }
  }

  /// The scheme of a URL that Segue cannot fetch, such as `rtsp`. Such a URL is kept as a file that
  /// is never there, so that it can be refused by name, or stay in a playlist as a missing song.
  package var foreignScheme: String? {
    switch self {
    case .file(let path): URLSyntax.scheme(of: path.bytes)
    case .web, .server: nil
    }
  }

  /// Its text without any password, for JSON and exports.
  package var redacted: String {
    switch self {
    case .file(let path), .server(let path): path.text
    case .web(let address): address.redacted
    }
  }

  /// Text that is safe for the screen and the log.
  package var description: String { redacted.withoutControls }

  /// A URL for other programs, without any password.
  package var uri: String {
    switch self {
    case .file(let path): path.uri
    case .server(let path): URLSyntax.escaped(bytes: path.bytes, sparing: "/:@")
    case .web(let address): address.redacted
    }
  }

  /// In lower case and without its dot.
  package var fileExtension: String {
    switch self {
    case .file(let path), .server(let path): path.fileExtension
    case .web(let address): address.fileExtension
    }
  }

  /// Whether its name is that of a video. Only opening it tells for sure.
  package var mayBeVideo: Bool {
    path?.isOnServer != true && Self.videoExtensions.contains(fileExtension)
  }

  private static let videoExtensions: Set<String> = [
    "3gp", "asf", "avi", "flv", "m2ts", "m4v", "mkv", "mov", "mp4", "mpeg", "mpg", "mts", "ogv",
    "ts", "vob", "webm", "wmv",
  ]

  /// What to call a song that has no title.
  package var titleFromName: String {
    switch self {
    case .file(let path), .server(let path): path.titleFromName
    case .web(let address): address.titleFromName
    }
  }
}
