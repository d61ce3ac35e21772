import Glibc
import SegueCore

/// A position in a source, for C libraries that read and seek through callbacks.
final class Cursor {
  /// No source is this long, and adding a read to a smaller offset cannot overflow.
  private static let plausibleOffsets: Range<Int> = 0..<(1 << 60)
  private static let failed: Int = -1

  let source: any ByteSource
  /// Why the last read failed, which a C library's error code cannot carry.
  private(set) var failure: Failure?
  private var offset: Int = 0

  init(_ source: any ByteSource) { self.source = source }

  /// What the library is to pass to the callbacks. It does not keep the cursor alive.
  var context: UnsafeMutableRawPointer { Unmanaged.passUnretained(self).toOpaque() }

  /// As `read`.
  static func read(
    _ context: UnsafeMutableRawPointer?,
    into buffer: UnsafeMutableRawPointer?,
    count: Int
  ) -> Int {
    let room = UnsafeMutableRawBufferPointer(start: buffer, count: count)
    return cursor(at: context)?.read(into: room) ?? failed
  }

  /// As `lseek`.
  static func seek(_ context: UnsafeMutableRawPointer?, by distance: Int, whence: Int32) -> Int {
    cursor(at: context)?.seek(by: distance, whence: whence) ?? failed
  }

  private static func cursor(at context: UnsafeMutableRawPointer?) -> Cursor? {
    context.map { Unmanaged<Cursor>.fromOpaque($0).takeUnretainedValue() }
  }

  private func read(into buffer: UnsafeMutableRawBufferPointer) -> Int? {
    do {
      let count = try source.read(into: buffer, at: offset)
      offset += count
      return count
    } catch {
      failure = Failure(error)
      return nil
    }
  }

  private func seek(by distance: Int, whence: Int32) -> Int? {
    let base: Int? =
      switch whence {
      case SEEK_SET: 0
      case SEEK_CUR: offset
      default: source.length
      }
    guard let base else { return nil }
    let target = base &+ distance
    guard Self.plausibleOffsets.contains(target) else { return nil }
    offset = target
    return target
  }
}
