import SegueCore

/// Bytes to decode: a file, an offline copy and a URL all look like this.
package protocol ByteSource: AnyObject {
  /// Nil while it is not known.
  var length: Int? { get }
  /// Whether bytes that are not at hand yet may have to come over the network.
  var isSlow: Bool { get }
  /// Set for a broadcast, with what it says is on at the last bytes read.
  var broadcast: Broadcast? { get }

  /// Waits for at least one byte, and gives how many it read: 0 only at the end.
  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int
}

extension ByteSource {
  package var isSlow: Bool { false }
  package var broadcast: Broadcast? { nil }
  package var isLive: Bool { broadcast != nil }

  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int, atMost count: Int) throws
    -> Int
  {
    try read(into: UnsafeMutableRawBufferPointer(rebasing: buffer.prefix(count)), at: offset)
  }

  /// Fewer bytes than asked for come only at the end, and none from before the start.
  package func bytes(_ count: Int, at offset: Int) throws -> [UInt8] {
    guard offset >= 0 else { return [] }
    let available = min(count, (length ?? .max) - offset)
    guard available > 0 else { return [] }
    return try [UInt8](upTo: available) { room, filled in
      try read(into: room, at: offset + filled)
    }
  }
}

package final class MemorySource: ByteSource {
  private let all: [UInt8]

  package init(_ bytes: [UInt8]) { all = bytes }

  package var length: Int? { all.count }

  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) -> Int {
    let part = all.part(offset, buffer.count)
    buffer.copyBytes(from: part)
    return part.count
  }
}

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

extension ArraySlice<UInt8> {
  /// For a source that is read in order: takes off as many bytes as fit, and gives their count.
  mutating func moveStart(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    let moved = self.prefix(buffer.count)
    buffer.copyBytes(from: moved)
    removeFirst(moved.count)
    return moved.count
  }
}
