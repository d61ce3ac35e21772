import SegueCore

/// What proves the login in one request.
struct Signature {
  /// As in `u=ana`.
  let parameters: [String]
  /// The part of them that must reach nobody else.
  let proof: String

  /// The address has a query already.
  func added(to address: WebAddress) -> WebAddress {
    address.appending("&" + parameters.joined(separator: "&"))
  }

  /// For a redirect to another host that repeats the query. It throws if the proof is still there.
  func removed(from target: WebAddress) throws -> WebAddress {
    let own = parameters.map(Self.decoded)
    let text = String(decoding: target.bytes, as: UTF8.self)
    let (start, query) = text.cut(at: "?") ?? (text, "")
    let kept = query.split(separator: "&").filter { !own.contains(Self.decoded(String($0))) }
    let rest = kept.isEmpty ? start : start + "?" + kept.joined(separator: "&")
    guard !isRevealed(in: rest), let address = WebAddress(rest) else {
      throw Failure("It redirects to \(target.host), which must not get your login", kind: .network)
    }
    return address
  }

  /// A page that asks for its own login has the first address inside its query, escaped again.
  private func isRevealed(in text: String) -> Bool {
    Self.decoded(Self.decoded(text)).lowercased().contains(Self.decoded(proof).lowercased())
  }

  private static func decoded(_ text: String) -> String {
    String(decoding: URLSyntax.percentDecoded(Array(text.utf8)), as: UTF8.self)
  }
}
