import SegueCore

/// A message from a player that is starting to the launcher that started it. It goes over the
/// player's standard input, since there is no socket yet.
package enum StartReport: Equatable, Sendable {
  /// It listens on the socket.
  case ready
  /// Another process has the lock, so this one leaves.
  case busy
  /// A backup can mend a library that is damaged.
  case failed(reason: String, isLibraryDamaged: Bool)
}

// MARK: - Fields

extension StartReport {
  private enum Kind: String {
    case ready, busy, exit
  }

  private static let damageMark: String = "damaged"

  var fields: MessageFields {
    switch self {
    case .ready:
      MessageFields(texts: Kind.ready.rawValue)
    case .busy:
      MessageFields(texts: Kind.busy.rawValue)
    case .failed(let reason, let isLibraryDamaged):
      MessageFields(texts: Kind.exit.rawValue, isLibraryDamaged ? Self.damageMark : "", reason)
    }
  }

  /// Nil for a kind that is not known.
  init?(fields: MessageFields) {
    var reader = FieldReader(fields)
    switch Kind(rawValue: reader.text()) {
    case .ready:
      self = .ready
    case .busy:
      self = .busy
    case .exit:
      let isLibraryDamaged = reader.text() == Self.damageMark
      self = .failed(reason: reader.text(), isLibraryDamaged: isLibraryDamaged)
    case nil:
      return nil
    }
  }
}
