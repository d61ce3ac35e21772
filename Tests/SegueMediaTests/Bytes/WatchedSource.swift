@testable import SegueMedia

/// Bytes in memory that count how many of them are read.
final class WatchedSource: ByteSource {
  private let source: MemorySource
  private(set) var bytesRead = 0

  init(_ bytes: [UInt8]) { source = MemorySource(bytes) }

  var length: Int? { source.length }

  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) -> Int {
    let count = source.read(into: buffer, at: offset)
    bytesRead += count
    return count
  }
}
