import SegueCore

/// Reads a tag from its start, and throws rather than read past its end.
struct TagBytes {
  private(set) var rest: ArraySlice<UInt8>
  private let format: String

  init(_ bytes: [UInt8], of format: String) {
    rest = bytes[...]
    self.format = format
  }

  mutating func take(_ count: Int) throws -> ArraySlice<UInt8> {
    guard (0...rest.count).contains(count) else { throw Failure.damaged(format) }
    defer { rest = rest.dropFirst(count) }
    return rest.prefix(count)
  }

  mutating func littleEndian(_ width: Int) throws -> Int { try take(width).littleEndian }

  /// Reads a list whose entries are taken by `readOne`, which tells their names and keys.
  mutating func entries(
    count: Int, readOne: (inout TagBytes) throws -> (name: String, key: RawTags.Key?)
  ) throws
    -> [TagEntry]
  {
    guard count <= Limits.tagEntries else { throw Failure.tooManyEntries }
    return try (0..<count).map { _ in
      let before = rest
      let (name, key) = try readOne(&self)
      return TagEntry(name: name, key: key, bytes: Array(before.dropLast(rest.count)))
    }
  }
}

extension ByteSource {
  /// All the bytes of a tag, or of another part that is not sound.
  func tagBytes(in range: Range<Int>, of format: String) throws -> [UInt8] {
    guard range.upperBound <= length ?? 0 else { throw Failure.damaged(format) }
    guard range.count <= Limits.tagBytes else { throw Failure.tooLarge(format) }
    return try bytes(range.count, at: range.lowerBound)
  }
}

extension Failure {
  static let tooManyEntries: Failure = Failure(
    "Its tags have more than the limit of \(Wording.number(Limits.tagEntries)) parts",
    kind: .unsupported)

  static func tooLarge(_ format: String) -> Failure {
    Failure(
      "Its \(format) is larger than the limit of \(Limits.tagBytes >> 20) MiB", kind: .unsupported)
  }

  static func damaged(_ format: String) -> Failure {
    Failure("Its \(format) is damaged, so the file was left as it was", kind: .unsupported)
  }

  static func full(_ format: String) -> Failure {
    Failure(
      "Its \(format) has no room for more, so the file was left as it was", kind: .unsupported)
  }
}

extension Int {
  func littleEndianBytes(_ width: Int) -> [UInt8] {
    (0..<width).map { UInt8(truncatingIfNeeded: self >> (8 * $0)) }
  }
  func bigEndianBytes(_ width: Int) -> [UInt8] { littleEndianBytes(width).reversed() }
}

extension String {
  var latin1Bytes: [UInt8] { unicodeScalars.map { UInt8(truncatingIfNeeded: $0.value) } }
  var utf16LittleEndianBytes: [UInt8] { utf16.flatMap { Int($0).littleEndianBytes(2) } }
}

extension Sequence<UInt8> {
  var isBlank: Bool { allSatisfy { $0 == 0 } }
}

extension [UInt8] {
  static func zeros(_ count: Int) -> [UInt8] { [UInt8](repeating: 0, count: count) }
}
