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

  private init(checked bytes: [UInt8]) { self.bytes = bytes }

  package func appending(_ text: String) -> WebAddress { WebAddress(checked: bytes + text.utf8) }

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
    // An `@` after a `?` or `#` is no login's, unless those may stand unescaped in a password.
    let mayHavePassword = loginAndHost[..<loginEnd].contains(UInt8(ascii: ":"))
    guard mayHavePassword || authority.contains("@") else { return bytes }
    return Array(bytes[..<loginStart] + bytes[(loginEnd + 1)...])
  }

  private var withoutLoginOrQuery: [UInt8] {
    Array(withoutLogin.prefix { $0 != UInt8(ascii: "?") })
  }
}

// MARK: - Where it leads

extension WebAddress {
  /// In lower case, and without its port.
  package var host: String {
    let whole = hostAndPort
    let isIPv6 = whole.hasPrefix("[")
    return isIPv6 ? whole.prefix { $0 != "]" } + "]" : String(whole.prefix { $0 != ":" })
  }

  /// Whether nobody can read a request on its way: it is encrypted, or stays on this machine.
  package var isPrivate: Bool {
    let numbers = host.split(separator: ".").map { UInt8($0) }
    let isLoopbackNumber = numbers.count == 4 && numbers[0] == 127 && !numbers.contains(nil)
    return isEncrypted || isLoopbackNumber || host == "localhost" || host == "[::1]"
  }

  /// Whether a login that is meant for this address may go to another: one of the same service,
  /// or its encrypted counterpart.
  package func mayShareLogin(with other: WebAddress) -> Bool {
    guard isEncrypted == other.isEncrypted else { return other.isEncrypted && host == other.host }
    return hostAndPort == other.hostAndPort
  }

  /// The user's name and any password that stand before its host.
  var login: String? {
    guard let end = authority.lastIndex(of: "@") else { return nil }
    let decoded = URLSyntax.percentDecoded(Array(authority[..<end].utf8))
    return String(decoding: decoded, as: UTF8.self).nonEmpty
  }

  var withoutScheme: String {
    String(decoding: bytes.drop { $0 != UInt8(ascii: "/") }.dropFirst("//".count), as: UTF8.self)
  }

  private var isEncrypted: Bool { URLSyntax.scheme(of: bytes) == "https" }
  private var authority: Substring { withoutScheme.prefix { !"/?#".contains($0) } }

  private var hostAndPort: String {
    authority.split(separator: "@", omittingEmptySubsequences: false).last?.lowercased() ?? ""
  }
}

// MARK: - Logging in

extension WebAddress {
  /// Reads what a listener has typed as the address of something to log in to.
  init(ofService text: String) throws {
    guard text.count <= Limits.addressCharacters else {
      throw Failure.usage("An address has at most \(Limits.addressCharacters) characters")
    }
    guard let typed = WebAddress(text.trimmed), !typed.host.isEmpty else {
      throw Failure.usage("A server's address begins with http:// or https://, and names its host")
    }
    guard typed.login?.contains(":") != true else {
      throw Failure.usage("Leave the password out of the address. Segue asks for it")
    }
    // It is stored and contacted without its login, which must not take the host along.
    guard WebAddress(checked: typed.withoutLogin).hostAndPort == typed.hostAndPort else {
      throw Failure.usage("An @ after a ? or # leaves the host unclear. Give only the address")
    }
    self = typed
  }

  /// Nil unless others could read a login on its way.
  var loginWarning: String? {
    guard !isPrivate else { return nil }
    return """
      \(self) is plain HTTP to another machine, so anyone on the way can read and use your login. \
      Prefer https.
      """
  }
}
