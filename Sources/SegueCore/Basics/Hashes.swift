// Unlike `Hasher`'s, these hashes are the same in every run. They are stored in libraries and in
// the names of files, so their values must never change.

/// 2⁶⁴ divided by the golden ratio, whose multiples spread evenly.
let goldenRatioStep: UInt64 = 0x9e37_79b9_7f4a_7c15

extension Sequence where Element == UInt8 {
  /// FNV-1a.
  @inlinable package func stableHash(seed: Int = 0) -> Int {
    let offsetBasis: UInt = 0xcbf2_9ce4_8422_2325
    let prime: UInt = 0x100_0000_01b3
    var hash = offsetBasis ^ UInt(bitPattern: seed)
    for byte in self {
      hash = (hash ^ UInt(byte)) &* prime
    }
    return Int(bitPattern: hash)
  }

  /// `stableHash` in digits and lower-case letters, for the name of a file.
  package func stableName(seed: Int = 0) -> String {
    String(UInt(bitPattern: stableHash(seed: seed)), radix: 36)
  }
}

extension [UInt8] {
  /// Like `stableHash`, with other values, and several times faster on blocks of bytes.
  package func blockHash(seed: Int = 0) -> Int {
    let wordSize = MemoryLayout<UInt64>.size
    let endOfWords = count - count % wordSize
    return withUnsafeBytes { bytes in
      var hash = UInt64(truncatingIfNeeded: seed)
      for offset in stride(from: 0, to: endOfWords, by: wordSize) {
        let word = bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self).littleEndian
        hash = (hash ^ word) &* goldenRatioStep
        hash ^= hash >> 29
      }
      return bytes[endOfWords...].stableHash(seed: Int(truncatingIfNeeded: hash) &+ count)
    }
  }
}
