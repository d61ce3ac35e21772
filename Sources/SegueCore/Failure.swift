/// Something that went wrong, worded for the listener: what failed, on what, and what to do about it.
package struct Failure: Error, Equatable, Sendable, CustomStringConvertible {
  package enum Kind: Sendable {
    case usage, notFound, unreadable, unsupported, network, soundServer, storage, damagedLibrary,
      cancelled, other
  }

  package var kind: Kind
  package var message: String

  package init(_ message: String, kind: Kind = .other) {
    self.kind = kind
    self.message = message
  }

  package init(_ error: any Error) { self = error as? Failure ?? Failure("\(error)") }

  /// The first of some failures, with a count of the others.
  package init?(summarising failures: [Failure]) {
    guard let first = failures.first else { return nil }
    self.init(
      first.message
        + (failures.count > 1 ? " (and \(Wording.number(failures.count - 1)) more)" : ""),
      kind: first.kind)
  }

  package static func usage(_ message: String) -> Failure { Failure(message, kind: .usage) }
  package static let cancelled: Failure = Failure("Cancelled", kind: .cancelled)

  package var description: String { message }

  /// The same failure, with what it happened to in front.
  package func about(_ subject: String) -> Failure { Failure("\(subject): \(message)", kind: kind) }
}
