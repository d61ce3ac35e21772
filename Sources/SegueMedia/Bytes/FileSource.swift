import SegueCore
import SegueSystem

/// A regular file, read in blocks because parsers and decoders ask for a few bytes at a time.
package final class FileSource: ByteSource {
  let status: FileStatus
  private let file: File
  private let blockSize: Int
  /// The bytes that were read last, and where they are from.
  private var block: [UInt8] = []
  private var blockStart: Int = 0
  /// Only for a file that is being played.
  private var readAhead: ReadAhead?
  private var beforeEachBlock: () throws -> Void = {}

  package init(_ path: FilePath, blockSize: Int = 1 << 16) throws {
    file = try File.regular(path)
    status = try file.status()
    self.blockSize = blockSize
  }

  /// One that fetches ahead of its reader, and goes before any import. `beforeEachBlock` ends the
  /// reading by throwing, as a decoder that is seeking cannot be stopped in any other way.
  package static func forPlaying(
    _ path: FilePath, beforeEachBlock: @escaping () throws -> Void = {}
  ) throws -> FileSource {
    let source = try RightOfWay.claim { try FileSource(path) }
    source.beforeEachBlock = beforeEachBlock
    source.readAhead = ReadAhead()
    source.file.stopReadingAhead()
    // Decoders look at both ends before they give any sound.
    let whole = 0..<source.stamp.size
    source.file.prefetch(whole.prefix(source.blockSize))
    source.file.prefetch(whole.suffix(source.blockSize))
    return source
  }

  package var stamp: FileStamp { status.stamp }
  package var length: Int? { stamp.size }

  package func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    guard offset < stamp.size else { return 0 }
    let isInBlock = offset >= blockStart && offset < blockStart + block.count
    if !isInBlock { try readBlock(ofAtLeast: buffer.count, at: offset) }
    let part = block[(offset - blockStart)...].prefix(buffer.count)
    part.withUnsafeBytes { buffer.copyMemory(from: $0) }
    return part.count
  }

  private func readBlock(ofAtLeast count: Int, at offset: Int) throws {
    try beforeEachBlock()
    let range = (offset..<stamp.size).prefix(max(blockSize, count))
    if let ahead = readAhead?.range(afterReading: range) {
      block = try RightOfWay.claim {
        if !ahead.isEmpty {
          // The two are fetched at the same time, with the block first in line.
          file.prefetch(range)
          file.prefetch(ahead)
        }
        return try file.read(range.count, at: offset)
      }
    } else {
      block = try file.read(range.count, at: offset)
    }
    blockStart = offset
    if block.isEmpty { throw Failure.cutShortWhileRead }
  }
}

extension Failure {
  static let cutShortWhileRead: Failure = Failure(
    "The file was cut short while it was being read", kind: .unreadable)
}
