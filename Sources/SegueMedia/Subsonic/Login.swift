import CDigest
import SegueCore

/// The way into one server.
package struct Login: Equatable, Sendable {
  package enum Origin: Equatable, Sendable {
    /// One that is being tried, and is not stored yet.
    case given(Secret)
    case kept(Secrets)
  }

  package var server: Server
  let origin: Origin

  package init(to server: Server, secret origin: Origin) {
    self.server = server
    self.origin = origin
  }

  /// The address of one of the API's methods, unsigned.
  func address(of method: String, _ parameters: KeyValuePairs<String, String>) -> WebAddress {
    let query = parameters.map { "&\($0.key)=\(URLSyntax.escaped($0.value))" }.joined()
    let version = server.loginMethod.oldestVersion
    return server.address.appending("/rest/\(method).view?c=Segue&v=\(version)\(query)")
  }

  /// That of a song's original.
  func address(ofFile id: String) -> WebAddress {
    address(of: server.usesDownloads ? "download" : "stream", ["id": id, "format": "raw"])
  }

  /// Each has a salt of its own. Getting the secret may take long.
  func signature() throws -> Signature {
    let secret =
      switch origin {
      case .given(let secret): secret
      case .kept(let secrets): try secrets.secret(of: server)
      }
    let user = "u=" + URLSyntax.escaped(server.user ?? "")
    switch server.loginMethod {
    case .key:
      return Signature(parameters: ["apiKey=" + URLSyntax.escaped(secret.text)], proof: secret.text)
    case .token:
      let salt = Self.hexadecimal((0..<Self.saltBytes).map { _ in .random(in: .min ... .max) })
      let token = try Self.md5(of: secret.text + salt)
      return Signature(parameters: [user, "s=" + salt, "t=" + token], proof: token)
    case .password:
      let digits = Self.hexadecimal(Array(secret.text.utf8))
      return Signature(parameters: [user, "p=enc:" + digits], proof: digits)
    }
  }

  private static let saltBytes: Int = 8

  private static func hexadecimal(_ bytes: [UInt8]) -> String {
    bytes.map { String($0, radix: 16).padded(to: 2, with: "0") }.joined()
  }

  private static func md5(of text: String) throws -> String {
    var digits = [CChar](repeating: 0, count: Int(segue_md5_size))
    guard segue_md5(text, &digits) else {
      throw Failure("Logging in needs libmd. Install the package libmd0.", kind: .login)
    }
    return String(latin1: digits.dropLast().map(UInt8.init(bitPattern:)))
  }
}

extension Server.LoginMethod {
  /// The first version of the API that has it, and all else that Segue asks for.
  var oldestVersion: String {
    switch self {
    case .key: "1.16.1"
    case .token: "1.13.0"
    case .password: "1.8.0"
    }
  }
}
