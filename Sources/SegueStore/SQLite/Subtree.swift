import SegueCore

/// A path and all that lies below it, as something that an index can look up. One value fills all
/// the parameters of `holds`.
struct Subtree: Bindable {
  private let root: FilePath

  init(_ root: FilePath) {
    self.root = root
  }

  /// SQL that is true where the path in a column is in the subtree.
  static func holds(_ column: String) -> String {
    "(\(column) = ? OR \(column) > ? AND \(column) < ?)"
  }

  func bind(to parameters: inout Parameters) {
    // The paths below "/a" sort between "/a/" and "/a0", since "0" follows "/".
    let low = (root / "").bytes
    let high = low.dropLast() + [UInt8(ascii: "0")]
    parameters.add(root)
    parameters.add(low)
    parameters.add(Array(high))
  }
}
