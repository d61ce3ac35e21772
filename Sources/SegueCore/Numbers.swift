// These are generic and on hot paths, so they are inlinable: other modules would otherwise call them unspecialised.

extension Comparable {
  @inlinable package func clamped(to range: ClosedRange<Self>) -> Self {
    min(max(self, range.lowerBound), range.upperBound)
  }
}

extension RandomAccessCollection where Index == Int {
  @inlinable package subscript(safe index: Int) -> Element? {
    index >= startIndex && index < endIndex ? self[index] : nil
  }

  /// By binary search, the first index whose element passes a test that all later ones pass too.
  @inlinable package func partitionPoint(where passes: (Element) -> Bool) -> Int {
    var (low, high) = (startIndex, endIndex)
    while low < high {
      let middle = (low + high) / 2
      if passes(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }

  @inlinable package func chunks(of size: Int) -> [SubSequence] {
    stride(from: startIndex, to: endIndex, by: size).map {
      self[$0..<Swift.min($0 + size, endIndex)]
    }
  }
}

extension Sequence where Element: Hashable {
  /// The elements in order, each only the first time it appears.
  @inlinable package func uniqued() -> [Element] {
    var seen: Set<Element> = []
    return filter { seen.insert($0).inserted }
  }
}

extension Sequence where Element == UInt8 {
  @inlinable package var bigEndian: Int { reduce(0) { $0 &<< 8 | Int($1) } }
  @inlinable package var littleEndian: Int { reversed().bigEndian }

  /// FNV-1a. Unlike `Hasher` it is the same in every run, so it can be stored.
  @inlinable package func stableHash(seed: Int = 0) -> Int {
    let start = 0xcbf2_9ce4_8422_2325 ^ UInt(bitPattern: seed)
    return Int(bitPattern: reduce(start) { ($0 ^ UInt($1)) &* 0x100_0000_01b3 })
  }
}

extension [UInt8] {
  /// Filled by `read`, which is given the room that is left and the count so far, until that reads nothing.
  @inlinable package init(upTo count: Int, read: (UnsafeMutableRawBufferPointer, Int) throws -> Int)
    rethrows
  {
    self.init(repeating: 0, count: count)
    var filled = 0
    while filled < count {
      let got = try withUnsafeMutableBytes {
        try read(UnsafeMutableRawBufferPointer(rebasing: $0[filled...]), filled)
      }
      if got == 0 { break }
      filled += got
    }
    if filled < count { removeLast(count - filled) }
  }

  /// Like `stableHash`, with other values, and several times faster on blocks of bytes.
  package func blockHash(seed: Int = 0) -> Int {
    withUnsafeBytes { bytes in
      let whole = count - count % 8
      var hash = UInt64(truncatingIfNeeded: seed)
      for offset in stride(from: 0, to: whole, by: 8) {
        hash =
          (hash ^ bytes.loadUnaligned(fromByteOffset: offset, as: UInt64.self).littleEndian)
          &* 0x9e37_79b9_7f4a_7c15
        hash ^= hash >> 29
      }
      return bytes[whole...].stableHash(seed: Int(truncatingIfNeeded: hash) &+ count)
    }
  }
}

/// SplitMix64: random numbers that a seed reproduces.
package struct SeededRandom: RandomNumberGenerator, Sendable {
  private var state: UInt64

  package init(seed: UInt64) { state = seed }

  package mutating func next() -> UInt64 {
    state &+= 0x9e37_79b9_7f4a_7c15
    var mixed = (state ^ state >> 30) &* 0xbf58_476d_1ce4_e5b9
    mixed = (mixed ^ mixed >> 27) &* 0x94d0_49bb_1331_11eb
    return mixed ^ mixed >> 31
  }
}
