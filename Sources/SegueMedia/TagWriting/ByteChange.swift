import SegueCore

/// A size, count or offset that a file stores.
struct StoredNumber: Hashable {
  let offset: Int
  let width: Int
  let isBigEndian: Bool

  var range: Range<Int> { offset..<(offset + width) }

  func value(in source: any ByteSource) throws -> Int {
    let bytes = try source.bytes(width, at: offset)
    return isBigEndian ? bytes.bigEndian : bytes.littleEndian
  }

  func bytes(of value: Int) throws -> [UInt8] {
    let fits = value >= 0 && value >> (8 * width) == 0
    guard fits else { throw Failure.full("container") }
    return isBigEndian ? value.bigEndianBytes(width) : value.littleEndianBytes(width)
  }
}

/// One way in which a file's copy is to differ from it. Offsets count in the original.
enum ByteChange {
  case replace(Range<Int>, with: [UInt8])
  /// Several of these may name the same number.
  case add(Int, to: StoredNumber)

  /// A replacement, and its growth added to each number that counts those bytes.
  static func replacing(
    _ range: Range<Int>, with bytes: [UInt8], countedBy numbers: [StoredNumber]
  ) -> [ByteChange] {
    let growth = bytes.count - range.count
    return [.replace(range, with: bytes)] + numbers.map { .add(growth, to: $0) }
  }
}

private struct Replacement {
  let range: Range<Int>
  let bytes: [UInt8]

  /// An insertion comes before a replacement that starts at the same offset.
  func precedes(_ other: Replacement) -> Bool {
    guard range.lowerBound == other.range.lowerBound else {
      return range.lowerBound < other.range.lowerBound
    }
    return range.upperBound < other.range.upperBound
  }
}

extension ByteSource {
  /// Hands all its bytes to `write`, in large pieces, with the changes made.
  func copy(with changes: [ByteChange], to write: ([UInt8]) throws -> Void) throws {
    let pieceSize = 1 << 18
    let end = length ?? 0
    var piece: [UInt8] = []
    func copyUnchanged(_ range: Range<Int>) throws {
      for start in stride(from: range.lowerBound, to: range.upperBound, by: pieceSize) {
        piece += try bytes(min(pieceSize, range.upperBound - start), at: start)
        guard piece.count >= pieceSize else { continue }
        try write(piece)
        piece = []
      }
    }

    var offset = 0
    for replacement in try replacements(for: changes) {
      let range = replacement.range
      guard range.lowerBound >= offset, range.upperBound <= end else {
        throw Failure.damaged("container")
      }
      try copyUnchanged(offset..<range.lowerBound)
      piece += replacement.bytes
      offset = range.upperBound
    }
    try copyUnchanged(offset..<end)
    try write(piece)
  }

  /// In the order of the file.
  private func replacements(for changes: [ByteChange]) throws -> [Replacement] {
    var replacements: [Replacement] = []
    var growth: [StoredNumber: Int] = [:]
    for change in changes {
      switch change {
      case .replace(let range, let bytes):
        replacements.append(Replacement(range: range, bytes: bytes))
      case .add(let amount, let number):
        growth[number, default: 0] += amount
      }
    }
    // In order, since a source reads block by block.
    for (number, amount) in growth.sorted(by: { $0.key.offset < $1.key.offset }) {
      let bytes = try number.bytes(of: number.value(in: self) &+ amount)
      replacements.append(Replacement(range: number.range, bytes: bytes))
    }
    return replacements.sorted { $0.precedes($1) }
  }
}
