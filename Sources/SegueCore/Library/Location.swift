/// Where an asset's bytes are.
package enum Location: Hashable, Sendable, CustomStringConvertible {
  case file(FilePath)
  case web(WebAddress)

  /// Reads what `bytes` gives, or what a listener typed once it has been made absolute.
  package init(bytes: [UInt8]) {
    if let address = WebAddress(bytes: bytes) {
      self = .web(address)
    } else {
      self = .file(FilePath(bytes: bytes))
    }
  }

  /// Its exact spelling, for storing. It may hold a password: show `description`.
  package var bytes: [UInt8] {
    switch self {
    case .file(let path): path.bytes
    case .web(let address): address.bytes
    }
  }

  /// Nil for what is not on a file system.
  package var filePath: FilePath? {
    switch self {
    case .file(let path): path
    case .web: nil
    }
  }

  /// Its text without any password, for JSON and exports.
  package var redacted: String { FilePath(bytes: bytes).redacted }

  /// Text that is safe for the screen and the log.
  package var description: String { redacted.withoutControls }

  /// A URL for other programs, without any password.
  package var uri: String { FilePath(bytes: bytes).uri }

  /// In lower case and without its dot. A URL's query is no part of it.
  package var fileExtension: String {
    switch self {
    case .file(let path): path.fileExtension
    case .web(let address):
      FilePath(bytes: address.bytes.prefix { $0 != UInt8(ascii: "?") }).fileExtension
    }
  }

  /// What to call a song that has no title.
  package var titleFromName: String { FilePath(bytes: bytes).titleFromName }
}
