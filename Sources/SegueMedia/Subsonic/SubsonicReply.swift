import SegueCore

/// What every answer of a Subsonic server says, whatever was asked.
struct SubsonicReply {
  /// Why a request was refused.
  struct Refusal {
    enum Code: Int {
      case other = 0
      case missingParameter = 10
      case clientTooOld = 20
      case serverTooOld = 30
      case wrongLogin = 40
      case noTokens = 41
      case noSuchLoginMethod = 42
      case wrongKey = 44
      case forbidden = 50
      case notFound = 70
    }

    let code: Code
    let message: String?
  }

  static let rootName: String = "subsonic-response"
  private static let mostMessageCharacters: Int = 200

  /// That of the API, as in `[1, 16, 1]`.
  private(set) var version: [Int] = []
  private(set) var isOpenSubsonic: Bool = false
  private(set) var refusal: Refusal?
  /// The names of the elements that the answer is made of.
  private(set) var parts: Set<String> = []

  /// Takes each element of the answer.
  mutating func note(_ element: XMLReader.Element) {
    if element.parent == nil, element.name == Self.rootName {
      version = Self.numbers(in: element["version"] ?? "")
      isOpenSubsonic = element["opensubsonic"] == "true"
      if element["status"] != "ok" { refusal = refusal ?? Refusal(code: .other, message: nil) }
    } else if element.parent == Self.rootName {
      parts.insert(element.name)
      guard element.name == "error" else { return }
      let code = element.number("code").flatMap(Refusal.Code.init) ?? .other
      refusal = Refusal(code: code, message: element["message"])
    }
  }

  func isOlder(than wanted: String) -> Bool {
    !version.isEmpty && version.lexicographicallyPrecedes(Self.numbers(in: wanted).prefix(2))
  }

  /// Nil if the request has succeeded.
  var failure: Failure? {
    guard let refusal else { return nil }
    switch refusal.code {
    case .wrongLogin:
      return Failure("The server refused the user's name or password", kind: .login)
    case .wrongKey:
      return Failure("The server refused the API key", kind: .login)
    case .noTokens, .noSuchLoginMethod:
      return Failure("The server does not take this kind of login", kind: .login)
    case .serverTooOld:
      return tooOld
    case .clientTooOld:
      return Failure("The server needs a newer Segue", kind: .unsupported)
    case .notFound:
      return Failure("The server does not have it" + remark(refusal), kind: .notFound)
    case .forbidden:
      return Failure("The server does not allow this user that" + remark(refusal))
    case .other, .missingParameter:
      return Failure("The server reported an error" + remark(refusal))
    }
  }

  var tooOld: Failure {
    let own = version.map(String.init).joined(separator: ".").nonEmpty ?? "an earlier one"
    let needed = Server.LoginMethod.password.oldestVersion
    return Failure(
      "The server is too old: Segue needs version \(needed) of its API, and it has \(own)",
      kind: .unsupported)
  }

  /// A message that repeats the request has the login in it, so it is cut off at the query.
  private func remark(_ refusal: Refusal) -> String {
    let safe = (refusal.message ?? "").prefix(Self.mostMessageCharacters).prefix { $0 != "=" }
    return String(safe).tidied.map { " (\($0))" } ?? ""
  }

  private static func numbers(in version: String) -> [Int] {
    version.split(separator: ".").prefix(3).compactMap { Int($0) }
  }
}
