import SegueCore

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
