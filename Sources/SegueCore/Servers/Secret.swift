/// A password, key or token. Printing it, or anything that holds it, shows none of it.
package struct Secret: Equatable, Sendable, CustomStringConvertible, CustomDebugStringConvertible {
  package let text: String

  /// Takes the first line of what was typed, piped or stored. Its spaces count.
  package init(_ typed: String) throws {
    text = String(typed.trimmingPrefix("\u{FEFF}")).lines[0]
    guard !text.isEmpty else { throw Failure("It is empty", kind: .login) }
    guard text.utf8.count <= Limits.secretBytes else {
      let limit = Wording.count(Limits.secretBytes, "byte")
      throw Failure("It is longer than the limit of \(limit)", kind: .login)
    }
  }

  package var description: String { "(secret)" }
  package var debugDescription: String { description }
}
