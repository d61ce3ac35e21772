import SegueCore
import SegueSystem

/// A value that can cross to a helper process and back.
///
/// Both ends are the same program, so the bytes have no names or versions: `init(from:)` unpacks
/// what `pack(into:)` packed, in the same order. A helper that a file has confused may send
/// anything, so unpacking throws rather than trap.
protocol Packable {
  init(from unpacker: inout Unpacker) throws
  func pack(into packer: inout Packer)
}

struct Packer {
  private(set) var bytes: [UInt8] = []
  /// Open files, which travel beside the bytes.
  private(set) var files: [File] = []

  mutating func pack(file: File) {
    files.append(file)
  }

  mutating func pack(_ value: some Packable) {
    value.pack(into: &self)
  }

  mutating func pack(number: Int) {
    withUnsafeBytes(of: number) { bytes += $0 }
  }

  mutating func pack(bytes more: some Collection<UInt8>) {
    pack(number: more.count)
    bytes += more
  }
}

struct Unpacker {
  static let malformed: Failure = Failure(
    "The tag reader's message is malformed", kind: .unsupported)

  private var rest: ArraySlice<UInt8>
  private var files: ArraySlice<File>

  init(_ bytes: [UInt8], files: [File] = []) {
    rest = bytes[...]
    self.files = files[...]
  }

  mutating func unpackFile() throws -> File {
    guard let file = files.popFirst() else { throw Self.malformed }
    return file
  }

  mutating func unpack<Value: Packable>(_ type: Value.Type = Value.self) throws -> Value {
    try Value(from: &self)
  }

  mutating func unpackNumber() throws -> Int {
    try take(MemoryLayout<Int>.size).withUnsafeBytes { $0.loadUnaligned(as: Int.self) }
  }

  mutating func unpackBytes() throws -> ArraySlice<UInt8> {
    try take(unpackCount())
  }

  /// The count of what follows, of which each takes at least a byte.
  mutating func unpackCount() throws -> Int {
    let count = try unpackNumber()
    guard (0...rest.count).contains(count) else { throw Self.malformed }
    return count
  }

  private mutating func take(_ count: Int) throws -> ArraySlice<UInt8> {
    guard count <= rest.count else { throw Self.malformed }
    defer { rest = rest.dropFirst(count) }
    return rest.prefix(count)
  }
}

// MARK: - Plain values

extension Int: Packable {
  init(from unpacker: inout Unpacker) throws { self = try unpacker.unpackNumber() }
  func pack(into packer: inout Packer) { packer.pack(number: self) }
}

extension Bool: Packable {
  init(from unpacker: inout Unpacker) throws { self = try unpacker.unpackNumber() != 0 }
  func pack(into packer: inout Packer) { packer.pack(number: self ? 1 : 0) }
}

extension Double: Packable {
  init(from unpacker: inout Unpacker) throws {
    self.init(bitPattern: UInt64(truncatingIfNeeded: try unpacker.unpackNumber()))
  }

  func pack(into packer: inout Packer) { packer.pack(number: Int(truncatingIfNeeded: bitPattern)) }
}

extension String: Packable {
  init(from unpacker: inout Unpacker) throws {
    self.init(decoding: try unpacker.unpackBytes(), as: UTF8.self)
  }

  func pack(into packer: inout Packer) { packer.pack(bytes: utf8) }
}

/// An enum is packed as its raw value.
extension Packable where Self: RawRepresentable, RawValue: Packable {
  init(from unpacker: inout Unpacker) throws {
    guard let value = Self(rawValue: try unpacker.unpack()) else { throw Unpacker.malformed }
    self = value
  }

  func pack(into packer: inout Packer) { packer.pack(rawValue) }
}

// MARK: - Collections

extension Optional: Packable where Wrapped: Packable {
  init(from unpacker: inout Unpacker) throws {
    let isPresent: Bool = try unpacker.unpack()
    self = isPresent ? try Wrapped(from: &unpacker) : nil
  }

  func pack(into packer: inout Packer) {
    packer.pack(self != nil)
    if let self { packer.pack(self) }
  }
}

extension Result: Packable where Success: Packable, Failure: Packable {
  init(from unpacker: inout Unpacker) throws {
    let failure: Failure? = try unpacker.unpack()
    self = try failure.map(Result.failure) ?? .success(unpacker.unpack())
  }

  func pack(into packer: inout Packer) {
    switch self {
    case .success(let value):
      packer.pack(Failure?.none)
      packer.pack(value)
    case .failure(let failure):
      packer.pack(Optional(failure))
    }
  }
}

extension Range<Int>: Packable {
  init(from unpacker: inout Unpacker) throws {
    let start = try unpacker.unpackNumber()
    let end = try unpacker.unpackNumber()
    guard start <= end else { throw Unpacker.malformed }
    self = start..<end
  }

  func pack(into packer: inout Packer) {
    packer.pack(lowerBound)
    packer.pack(upperBound)
  }
}

extension Array: Packable where Element: Packable {
  init(from unpacker: inout Unpacker) throws {
    self.init()
    for _ in 0..<(try unpacker.unpackCount()) {
      append(try unpacker.unpack())
    }
  }

  func pack(into packer: inout Packer) {
    packer.pack(count)
    for element in self { packer.pack(element) }
  }
}

extension Dictionary: Packable where Key: Packable, Value: Packable {
  init(from unpacker: inout Unpacker) throws {
    self.init()
    for _ in 0..<(try unpacker.unpackCount()) {
      let key = try Key(from: &unpacker)
      self[key] = try Value(from: &unpacker)
    }
  }

  func pack(into packer: inout Packer) {
    packer.pack(count)
    for (key, value) in self {
      packer.pack(key)
      packer.pack(value)
    }
  }
}
