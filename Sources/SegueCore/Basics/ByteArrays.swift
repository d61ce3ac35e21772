extension Sequence where Element == UInt8 {
  /// The number that the bytes spell, highest first. No bytes spell 0.
  @inlinable package var bigEndian: Int { reduce(0) { $0 &<< 8 | Int($1) } }
  /// The number that the bytes spell, lowest first.
  @inlinable package var littleEndian: Int { reversed().bigEndian }
}

extension [UInt8] {
  /// Calls `read` until it has filled `count` bytes or reads none. It is given the room that is
  /// left and the count so far, and answers with the count that it added.
  @inlinable package init(
    upTo count: Int,
    read: (_ room: UnsafeMutableRawBufferPointer, _ filled: Int) throws -> Int
  ) rethrows {
    self.init(repeating: 0, count: count)
    var filled = 0
    while filled < count {
      let added = try withUnsafeMutableBytes { buffer in
        try read(UnsafeMutableRawBufferPointer(rebasing: buffer[filled...]), filled)
      }
      if added == 0 { break }
      filled += added
    }
    if filled < count { removeLast(count - filled) }
  }
}
