import SegueCore
import SegueSystem

/// A regular file, read in blocks because parsers and decoders ask for a few bytes at a time.
package final class FileSource: ByteSource {
  package let stamp: FileStamp
  private let file: File
  private let blockSize: Int
  /// The bytes that were read last, and where they are from.
  private var block: [UInt8] = []
  private var blockStart: Int = 0

  /// A caller that has just seen the path to be a regular file saves two look-ups by passing its
  /// `stamp`, and a third by passing its open `folder`.
  package init(
    _ path: FilePath,
    in folder: File? = nil,
    stamp: FileStamp? = nil,
    blockSize: Int = 1 << 16
  ) throws {
    if let stamp {
      file = try File(path, in: folder)
      self.stamp = stamp
    } else {
      file = try File.regular(path)
      self.stamp = try file.status().stamp
    }
    self.blockSize = blockSize
  }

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
    let size = min(max(blockSize, count), stamp.size - offset)
    block = try file.read(size, at: offset)
    blockStart = offset
    if block.isEmpty {
      throw Failure("The file was cut short while it was being read", kind: .unreadable)
    }
  }
}
