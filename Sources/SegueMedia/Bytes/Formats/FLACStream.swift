import SegueCore

/// What the start of a FLAC file says of its frames. A sample here is one of each channel.
struct FLACStream {
  /// Offsets in STREAMINFO, the first block of metadata.
  private enum Info {
    static let largestBlockSize: Range<Int> = 2..<4
    static let largestFrameSize: Range<Int> = 7..<10
    /// Twenty bits of sample rate, three of channels less one, and five of sample size.
    static let format: Range<Int> = 10..<14
    /// In its lowest 36 bits.
    static let totalSamples: Range<Int> = 13..<18
  }

  /// One block of metadata.
  struct Block {
    enum Kind: Int {
      case info, padding, application, seekTable, comments, cueSheet, picture
    }

    /// Nil for a kind that is not defined yet.
    let kind: Kind?
    let body: Range<Int>
  }

  private static let magicSize: Int = "fLaC".utf8.count
  /// One bit that marks the last block, seven for the block's type, and 24 for its size.
  private static let blockHeaderSize: Int = 4
  /// How much of the end is searched for frames, whatever their size is said to be.
  private static let tailSizes: ClosedRange<Int> = (1 << 15)...(1 << 20)

  /// The most samples in a frame.
  let blockSize: Int
  let totalSamples: Int
  let sampleRate: Int
  let channels: Int
  private let largestFrameSize: Int
  private(set) var blocks: [Block] = []
  /// Where the frames lie.
  let frames: Range<Int>

  /// Nil if the file ends before its first frame.
  init?(_ source: any ByteSource, _ extent: Range<Int>) throws {
    var offset = extent.lowerBound + Self.magicSize
    let info = try source.bytes(Info.totalSamples.upperBound, at: offset + Self.blockHeaderSize)
    blockSize = info.number(in: Info.largestBlockSize)
    largestFrameSize = info.number(in: Info.largestFrameSize)
    totalSamples = info.number(in: Info.totalSamples).bits(0...35)
    let format = info.number(in: Info.format)
    sampleRate = format.bits(12...31)
    channels = format.bits(9...11) + 1

    var isLastBlock = false
    while !isLastBlock {
      let header = try source.bytes(Self.blockHeaderSize, at: offset).bigEndian
      isLastBlock = header.hasBit(31)
      let bodyStart = offset + Self.blockHeaderSize
      offset = bodyStart + header.bits(0...23)
      guard offset < extent.upperBound else { return nil }
      guard blocks.count < Limits.tagEntries else { throw Failure.tooManyEntries }
      blocks.append(
        Block(kind: Block.Kind(rawValue: header.bits(24...30)), body: bodyStart..<offset))
    }
    frames = offset..<extent.upperBound
  }

  func bodies(of kind: Block.Kind) -> [Range<Int>] {
    blocks.filter { $0.kind == kind }.map(\.body)
  }

  /// Whether frames are found near the end, and none that starts late `enough`, by the number of
  /// its first sample.
  func endsEarly(in source: any ByteSource, isLate enough: (Int) -> Bool) throws -> Bool {
    let widest = (2 * largestFrameSize).clamped(to: Self.tailSizes)
    var hasFoundFrame = false
    for size in [ExcerptSource.endSize, widest] {
      let tail = try source.lastBytes(size, of: frames)
      for index in tail.indices.reversed() where tail[index] == FLACFrameHeader.firstByte {
        guard let header = FLACFrameHeader(tail, at: index) else { continue }
        let start = header.firstSample(blockSize: blockSize)
        // Compressed sound looks like a header now and then, mostly one with an impossible number.
        guard start < totalSamples else { continue }
        if enough(start) { return false }
        hasFoundFrame = true
      }
    }
    return hasFoundFrame
  }
}
