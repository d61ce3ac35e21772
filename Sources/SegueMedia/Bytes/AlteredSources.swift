import SegueCore

/// The first part of another source.
final class ShortenedSource: ByteSource {
  private let whole: any ByteSource
  private let end: Int

  init(_ whole: any ByteSource, to end: Int) {
    self.whole = whole
    self.end = end
  }

  var length: Int? { end }
  var isSlow: Bool { whole.isSlow }

  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    guard offset < end else { return 0 }
    return try whole.read(into: buffer, at: offset, atMost: end - offset)
  }
}

/// Another source with one range left out, so that what follows it moves up.
final class SplicedSource: ByteSource {
  private let whole: any ByteSource
  private let cut: Range<Int>

  init(_ whole: any ByteSource, without cut: Range<Int>) {
    self.whole = whole
    self.cut = cut
  }

  var length: Int? { whole.length.map { $0 - cut.count } }

  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    guard offset < cut.lowerBound else {
      return try whole.read(into: buffer, at: offset + cut.count)
    }
    return try whole.read(into: buffer, at: offset, atMost: cut.lowerBound - offset)
  }
}

/// Another source with zeros in place of some ranges, which are never fetched.
final class BlankedSource: ByteSource {
  private let whole: any ByteSource
  private let blanks: [Range<Int>]

  /// The ranges must be in order, and must not overlap.
  init(_ whole: any ByteSource, blanks: [Range<Int>]) {
    self.whole = whole
    self.blanks = blanks
  }

  var length: Int? { whole.length }

  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    let next = blanks.partitionPoint { $0.upperBound > offset }
    guard let blank = blanks[safe: next] else { return try whole.read(into: buffer, at: offset) }
    guard blank.contains(offset) else {
      return try whole.read(into: buffer, at: offset, atMost: blank.lowerBound - offset)
    }
    let end = min(blank.upperBound, length ?? .max)
    let zeros = buffer.prefix(max(0, end - offset))
    zeros.initializeMemory(as: UInt8.self, repeating: 0)
    return zeros.count
  }
}
