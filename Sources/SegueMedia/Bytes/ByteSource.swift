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

  /// Up to `count` bytes from the end of a range.
  func lastBytes(_ count: Int, of range: Range<Int>) throws -> [UInt8] {
    let tail = range.suffix(count)
    return try bytes(tail.count, at: tail.lowerBound)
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

extension ArraySlice<UInt8> {
  /// For a source that is read in order: takes off as many bytes as fit, and gives their count.
  mutating func moveStart(into buffer: UnsafeMutableRawBufferPointer) -> Int {
    let moved = self.prefix(buffer.count)
    buffer.copyBytes(from: moved)
    removeFirst(moved.count)
    return moved.count
  }
}
