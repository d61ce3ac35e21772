/// Names what Segue was able to learn from a file when it read it. A scan reads a file again, even
/// an unchanged one, if it was read by another version.
package struct ReaderVersion: Equatable, Sendable {
  /// A new row in the field table makes a new version by itself. Raise the revision when reading
  /// improves in any other way.
  package static let current: ReaderVersion = ReaderVersion(
    revision: 2, fieldNames: Field.all.map(\.name))

  /// Three bytes are enough to tell versions apart, and are stored for every file.
  private static let mask: Int = 0x7F_FFFF

  package let rawValue: Int

  package init(rawValue: Int) {
    self.rawValue = rawValue
  }

  package init(revision: Int, fieldNames: [String]) {
    let names = fieldNames.sorted().joined(separator: " ")
    rawValue = names.utf8.stableHash(seed: revision) & Self.mask
  }
}
