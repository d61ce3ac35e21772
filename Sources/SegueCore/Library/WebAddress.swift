/// An http or https URL, spelled as the listener gave it.
package struct WebAddress: Hashable, Sendable, CustomStringConvertible {
  /// Its exact spelling, for storing and fetching. It may hold a password: show `description`.
  package let bytes: [UInt8]

  /// Nil for anything else.
  package init?(bytes: [UInt8]) {
    // Nearly everything that is asked about is a path, which the first byte gives away.
    guard bytes.first?.asciiLowercased == UInt8(ascii: "h") else { return nil }
    let scheme = URLSyntax.scheme(of: bytes)
    guard scheme == "http" || scheme == "https" else { return nil }
    self.bytes = bytes
  }

  package init?(_ text: String) { self.init(bytes: Array(text.utf8)) }

  /// Its text without any user name or password, for JSON and for other programs.
  package var redacted: String { String(decoding: withoutLogin, as: UTF8.self) }

  /// Text that is safe for the screen and the log.
  package var description: String { redacted.withoutControls }

  /// In lower case and without its dot. The query is no part of it.
  package var fileExtension: String { FilePath(bytes: withoutLoginOrQuery).fileExtension }

  /// What to call a song that has no title.
  package var titleFromName: String {
    FilePath(bytes: URLSyntax.percentDecoded(withoutLoginOrQuery)).tidiedStem ?? description
  }

  /// The login ends at the last `@` before the path, since a password may have one of its own.
  private var withoutLogin: [UInt8] {
    let scheme = bytes.prefix { $0 != UInt8(ascii: ":") }
    let loginStart = scheme.count + URLSyntax.separator.count
    let loginAndHost = bytes[loginStart...].prefix { $0 != UInt8(ascii: "/") }
    guard let loginEnd = loginAndHost.lastIndex(of: UInt8(ascii: "@")) else { return bytes }
    return Array(bytes[..<loginStart] + bytes[(loginEnd + 1)...])
  }

  private var withoutLoginOrQuery: [UInt8] {
    Array(withoutLogin.prefix { $0 != UInt8(ascii: "?") })
  }
}
