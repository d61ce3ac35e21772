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

/// The header of one FLAC frame: four bytes of bit fields, a number of one to seven bytes, perhaps
/// a block size and a sample rate that the fields had no code for, and a checksum.
struct FLACFrameHeader {
  static let firstByte: UInt8 = 0xFF
  /// Fourteen bits of sync code, and a reserved zero.
  private static let syncCode: Int = 0b1111_1111_1111_100
  private static let fieldsSize: Int = 4
  private static let smallestSize: Int = 6

  /// Whether `number` counts samples, as it does when blocks vary in size, rather than frames.
  private let countsSamples: Bool
  private let number: Int

  /// Nil unless the bytes at an index are a header, checksum and all.
  init?(_ bytes: [UInt8], at index: Int) {
    guard index + Self.smallestSize < bytes.count else { return nil }
    let fields = bytes[index..<(index + Self.fieldsSize)].bigEndian
    guard fields.bits(17...31) == Self.syncCode else { return nil }
    guard let number = Self.number(in: bytes[(index + Self.fieldsSize)...]) else { return nil }

    let blockSizeBytes = Self.extraBytes(forBlockSizeCode: fields.bits(12...15))
    let sampleRateBytes = Self.extraBytes(forSampleRateCode: fields.bits(8...11))
    let checksumBytes = 1
    let size = Self.fieldsSize + number.size + blockSizeBytes + sampleRateBytes + checksumBytes
    // The checksum of bytes that end in their own checksum is zero.
    guard Self.crc8(of: bytes.part(index, size)) == 0 else { return nil }

    countsSamples = fields.hasBit(16)
    self.number = number.value
  }

  func firstSample(blockSize: Int) -> Int { countsSamples ? number : number &* blockSize }

  /// Reads a number that is coded as UTF-8 codes a character: the ones that lead the first byte
  /// count the bytes, and each later byte adds six bits.
  private static func number(in bytes: ArraySlice<UInt8>) -> (value: Int, size: Int)? {
    guard let first = bytes.first else { return nil }
    let leadingOnes = (~first).leadingZeroBitCount
    if leadingOnes == 0 { return (value: Int(first), size: 1) }
    guard (2...7).contains(leadingOnes) else { return nil }
    var value = Int(first & (0xFF >> leadingOnes))
    for byte in bytes.part(1, leadingOnes - 1) {
      value = value << 6 | Int(byte).bits(0...5)
    }
    return (value: value, size: leadingOnes)
  }

  private static func extraBytes(forBlockSizeCode code: Int) -> Int {
    switch code {
    case 0b0110: 1
    case 0b0111: 2
    default: 0
    }
  }

  private static func extraBytes(forSampleRateCode code: Int) -> Int {
    switch code {
    case 0b1100: 1
    case 0b1101, 0b1110: 2
    default: 0
    }
  }

  /// CRC-8 with the polynomial x⁸ + x² + x + 1, highest bit first, starting from zero.
  private static func crc8(of bytes: ArraySlice<UInt8>) -> UInt8 {
    let polynomial: UInt8 = 0b0000_0111
    var remainder: UInt8 = 0
    for byte in bytes {
      remainder ^= byte
      for _ in 0..<UInt8.bitWidth {
        let carries = remainder & 0x80 != 0
        remainder <<= 1
        if carries { remainder ^= polynomial }
      }
    }
    return remainder
  }
}
