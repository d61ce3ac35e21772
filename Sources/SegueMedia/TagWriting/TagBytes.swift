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

  mutating func skip(_ count: Int) throws {
    _ = try take(count)
  }

  mutating func takeLittleEndian(_ width: Int) throws -> Int {
    try take(width).littleEndian
  }

  /// Takes a little-endian size, and then that many bytes.
  mutating func takeSized(width: Int) throws -> ArraySlice<UInt8> {
    try take(takeLittleEndian(width))
  }

  /// Takes a list. `takeOne` takes an entry's bytes, and tells what it is.
  mutating func takeEntries(
    count: Int, takeOne: (inout TagBytes) throws -> (name: String, field: Field?)
  ) throws -> [TagEntry] {
    guard count <= Limits.tagEntries else { throw Failure.tooManyEntries }
    return try (0..<count).map { _ in
      let before = rest
      let taken = try takeOne(&self)
      let bytes = Array(before.dropLast(rest.count))
      return TagEntry(name: taken.name, field: taken.field, bytes: bytes)
    }
  }
}

extension [UInt8] {
  /// What `TagBytes.takeSized(width:)` reads.
  func sized(width: Int) -> [UInt8] {
    count.littleEndianBytes(width) + self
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
