/// The start of a key, as something that an index can look up. One value fills both parameters of
/// `starts`.
struct KeyPrefix: Bindable {
  private let bytes: [UInt8]

  init(_ bytes: [UInt8]) {
    self.bytes = bytes
  }

  /// SQL that is true where the key in a column starts with the prefix.
  static func starts(_ column: String) -> String {
    "\(column) >= ? AND \(column) < ?"
  }

  func bind(to parameters: inout Parameters) {
    parameters.add(bytes)
    // Keys are made of UTF-8, which never has this byte.
    parameters.add(bytes + [0xFF])
  }
}
