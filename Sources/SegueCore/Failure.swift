/// Something that went wrong, worded for the listener: what failed, on what, and what to do.
package struct Failure: Error, Equatable, Sendable, CustomStringConvertible {
  /// What code may act on. The message is for people alone.
  package enum Kind: Sendable {
    /// A command was put wrongly.
    case usage
    case notFound
    /// The bytes could not be reached, which may pass.
    case unreadable
    /// The bytes were read and are of no use, which trying again will not change.
    case unsupported
    /// A mount hangs.
    case notResponding
    case network
    /// A server has refused a login, which trying again will not change.
    case login
    case soundServer
    /// A disk is full or read-only.
    case storage
    case damagedLibrary
    /// Another program has changed what was to be changed.
    case outdated
    case cancelled
    case other
  }

  package var kind: Kind
  package var message: String

  package init(_ message: String, kind: Kind = .other) {
    self.kind = kind
    self.message = message
  }

  package init(_ error: any Error) {
    self = error as? Failure ?? Failure("\(error)")
  }

  /// The first of some failures, with a count of the others. Nil if there are none.
  package init?(summarising failures: [Failure]) {
    guard let first = failures.first else { return nil }
    self = first
    let otherCount = failures.count - 1
    if otherCount > 0 { message += " (and \(Wording.number(otherCount)) more)" }
  }

  package static let cancelled: Failure = Failure("Cancelled", kind: .cancelled)

  package static let notResponding: Failure = Failure("It is not responding", kind: .notResponding)

  package static func usage(_ message: String) -> Failure { Failure(message, kind: .usage) }

  /// Says that `subject`, such as "The picture", has more bytes than Segue takes.
  package static func overLimit(_ subject: String, bytes limit: Int) -> Failure {
    let mebibytes = limit >> 20
    return Failure("\(subject) is larger than the limit of \(mebibytes) MiB", kind: .unsupported)
  }

  package var description: String { message }

  /// The same failure, with what it happened to in front.
  package func about(_ subject: String) -> Failure {
    Failure("\(subject): \(message)", kind: kind)
  }
}
