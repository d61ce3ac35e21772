// For reading files that may be damaged: an offset past the end gives no bytes, and never traps.
extension RandomAccessCollection where Element == UInt8, Index == Int {
  /// Up to `count` bytes from an offset.
  func part(_ offset: Int, _ count: Int) -> SubSequence { dropFirst(offset).prefix(count) }

  /// The big-endian number in a range of offsets.
  func number(in field: Range<Int>) -> Int { part(field.lowerBound, field.count).bigEndian }

  /// Whether the bytes at an offset spell some text.
  func has(_ text: StaticString, at offset: Int = 0) -> Bool {
    let wanted = UnsafeBufferPointer(start: text.utf8Start, count: text.utf8CodeUnitCount)
    return part(offset, wanted.count).elementsEqual(wanted)
  }
}

extension Int {
  /// The number in some of its bits, where bit 0 is the lowest.
  func bits(_ field: ClosedRange<Int>) -> Int {
    let mask = (1 << field.count) - 1
    return (self >> field.lowerBound) & mask
  }

  func hasBit(_ bit: Int) -> Bool { bits(bit...bit) == 1 }
}
