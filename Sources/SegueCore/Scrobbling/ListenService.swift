/// ListenBrainz, or a server with its API.
package struct ListenService: Equatable, Sendable {
  package static let usualAddress: String = "https://api.listenbrainz.org"

  /// The API's root, below which lies `/1/`.
  package let address: WebAddress

  /// Servers' manuals give the root with and without its version, and some the whole endpoint.
  package init(typed text: String) throws {
    var root = try WebAddress(ofService: text).redacted.prefix { $0 != "?" && $0 != "#" }
    for ending in ["/", "/submit-listens", "/1"] where root.hasSuffix(ending) {
      root.removeLast(ending.count)
    }
    address = try WebAddress(ofService: String(root))
  }
}

/// The listener's account there, and how its listens have fared.
package struct ScrobbleAccount: Equatable, Sendable {
  package let service: ListenService
  /// The entry of the history up to which all are dealt with.
  package var lastListen: EntryID = .unsaved
  package var sent: Int = 0
  package var refused: Int = 0
  /// Why the last try failed, if it did.
  package var problem: String?

  package init(at service: ListenService) {
    self.service = service
  }

  /// Goes on where an earlier login has left off.
  package mutating func takeOver(from old: ScrobbleAccount) {
    lastListen = old.lastListen
    guard old.service == service else { return }
    sent = old.sent
    refused = old.refused
  }
}
