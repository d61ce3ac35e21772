import SegueCore
import SegueSystem

/// Bytes to decode: a file, an offline copy and a URL all look like this.
package protocol ByteSource: AnyObject {
  /// Nil while it is not known.
  var length: Int? { get }
  /// Whether bytes that are not at hand yet may have to come over the network.
  var isSlow: Bool { get }
  /// Whether it is a broadcast, with no end and no way back.
  var isLive: Bool { get }
  /// What a broadcast says it is playing at the last bytes read.
  var liveTitle: String? { get }

  /// Waits for at least one byte, and gives how many it read: 0 only at the end.
  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int
}

extension ByteSource {
  package var isSlow: Bool { false }
  package var isLive: Bool { false }
  package var liveTitle: String? { nil }

  /// Fewer bytes than asked for come only at the end.
  package func bytes(_ count: Int, at offset: Int) throws -> [UInt8] {
    let count = max(0, min(count, (length ?? Int.max) - max(0, offset)))
    guard offset >= 0, count > 0 else { return [] }
    return try [UInt8](upTo: count) { try read(into: $0, at: offset + $1) }
  }
}

/// A regular file, read in blocks because parsers and decoders ask for a few bytes at a time.
package final class FileSource: ByteSource {
  package let stamp: FileStamp
  private let file: File
  private let blockSize: Int
  private var block: [UInt8] = []
  private var blockStart: Int = 0

  /// With `stamp`, the caller has just seen that the path is a regular file.
  package init(
    _ path: FilePath, in folder: File? = nil, stamp: FileStamp? = nil, blockSize: Int = 1 << 16
  ) throws {
    file = try stamp == nil ? File.regular(path) : File(path, in: folder)
    self.stamp = try stamp ?? file.status().stamp
    self.blockSize = blockSize
  }

  package var length: Int? { stamp.size }

  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    guard offset < stamp.size else { return 0 }
    if offset < blockStart || offset >= blockStart + block.count {
      (block, blockStart) = (
        try file.read(min(max(blockSize, buffer.count), stamp.size - offset), at: offset), offset
      )
      if block.isEmpty {
        throw Failure("The file was cut short while it was being read", kind: .unreadable)
      }
    }
    return block[(offset - blockStart)...].prefix(buffer.count).withUnsafeBytes { bytes in
      buffer.copyMemory(from: bytes)
      return bytes.count
    }
  }
}

package final class MemorySource: ByteSource {
  private let all: [UInt8]

  package init(_ bytes: [UInt8]) { all = bytes }

  package var length: Int? { all.count }

  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) -> Int {
    let part = all.dropFirst(offset).prefix(buffer.count)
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
    return try whole.read(
      into: UnsafeMutableRawBufferPointer(rebasing: buffer.prefix(end - offset)), at: offset)
  }
}

/// A position in a source, for C libraries that read and seek through callbacks.
final class Cursor {
  let source: any ByteSource
  private var offset: Int = 0
  /// Why the last read failed, which a C library's error code cannot carry.
  private(set) var failure: Failure?

  init(_ source: any ByteSource) { self.source = source }

  var pointer: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  static func read(
    _ pointer: UnsafeMutableRawPointer?, into buffer: UnsafeMutableRawPointer?, count: Int
  ) -> Int {
    guard let cursor = pointer.map({ Unmanaged<Cursor>.fromOpaque($0).takeUnretainedValue() })
    else { return -1 }
    do {
      let got = try cursor.source.read(
        into: UnsafeMutableRawBufferPointer(start: buffer, count: count), at: cursor.offset)
      cursor.offset += got
      return got
    } catch {
      cursor.failure = Failure(error)
      return -1
    }
  }

  /// As `lseek`.
  static func seek(_ pointer: UnsafeMutableRawPointer?, by distance: Int, whence: Int32) -> Int {
    guard let cursor = pointer.map({ Unmanaged<Cursor>.fromOpaque($0).takeUnretainedValue() }),
      let base = whence == 0 ? 0 : whence == 1 ? cursor.offset : cursor.source.length,
      case let target = base &+ distance, (0..<(1 << 60)).contains(target)
    else { return -1 }
    cursor.offset = target
    return target
  }
}

extension RandomAccessCollection where Element == UInt8, Index == Int {
  /// Up to `count` bytes from an offset, which may lie past the end.
  func part(_ offset: Int, _ count: Int) -> SubSequence { dropFirst(offset).prefix(count) }
  func has(_ text: StaticString, at offset: Int = 0) -> Bool {
    part(offset, text.utf8CodeUnitCount).elementsEqual(
      UnsafeBufferPointer(start: text.utf8Start, count: text.utf8CodeUnitCount))
  }
}
