/// An http or https URL, spelled as the listener gave it.
package struct WebAddress: Hashable, Sendable, CustomStringConvertible {
  /// It may hold a password: show `description`.
  package let bytes: [UInt8]

  /// Nil for anything else.
  package init?(bytes: [UInt8]) {
    guard FilePath(bytes: bytes).isURL else { return nil }
    self.bytes = bytes
  }

  package var description: String { FilePath(bytes: bytes).description }
}
