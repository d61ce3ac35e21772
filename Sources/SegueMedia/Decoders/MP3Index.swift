import SegueCore
import SegueSystem

/// Where some of an MP3's blocks, its MPEG frames, start. Without an index, an exact seek reads
/// every block on its way.
struct MP3Index: Sendable {
  /// Each seek has a new decoder, so what one has learnt of a file is kept here for the next.
  private struct Kept {
    let identity: FileStatus.Identity
    let stamp: FileStamp
    let index: MP3Index
  }

  /// The file that is playing, the next one, and a book or two that were left for them.
  private static let mostKept: Int = 4
  /// The latest comes last.
  private static let kept: Monitor<[Kept]> = Monitor([])

  /// Those of block 0 and of every `step` blocks after it.
  let offsets: [Int]
  let step: Int

  /// How many blocks it spans.
  var reach: Int { offsets.count * step }

  static func kept(for file: FileStatus) -> MP3Index? {
    kept.current.last { $0.identity == file.identity && $0.stamp == file.stamp }?.index
  }

  /// It gives way to one that reaches further.
  func keep(for file: FileStatus) {
    guard reach > Self.kept(for: file)?.reach ?? 0 else { return }
    Self.kept.withLock { kept in
      kept.removeAll { $0.identity == file.identity }
      kept.append(Kept(identity: file.identity, stamp: file.stamp, index: self))
      kept = kept.suffix(Self.mostKept)
    }
  }
}

extension MP3Index {
  /// One that leads straight to a block, or to one a little before it at the end of the file. Nil
  /// unless the bit rate is constant. Block 0 is at `start`.
  init?(toBlock wanted: Int, in source: any ByteSource, start: Int) throws {
    let end = try ID3Reader.audioEnd(of: source).offset
    guard start < end, let grid = try MPEGGrid.of(source, range: start..<end) else { return nil }
    let block = min(wanted, grid.lastFrame)
    guard block > 0, let offset = try grid.offset(ofFrame: block, in: source) else { return nil }
    self.init(offsets: [start, offset], step: block)
  }
}
