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
    guard value >= 0, width == 8 || value >> (8 * width) == 0 else {
      throw Failure.full("container")
    }
    return isBigEndian ? value.bigEndianBytes(width) : value.littleEndianBytes(width)
  }
}

/// One way in which a file's copy is to differ from it. Offsets count in the original.
enum ByteChange {
  case replace(Range<Int>, with: [UInt8])
  /// Several of these may name the same number.
  case add(Int, to: StoredNumber)

  /// A replacement, and its growth added to each number that counts those bytes.
  static func replacing(_ range: Range<Int>, with bytes: [UInt8], countedBy numbers: [StoredNumber])
    -> [ByteChange]
  {
    [.replace(range, with: bytes)] + numbers.map { .add(bytes.count - range.count, to: $0) }
  }
}

extension ByteSource {
  /// Hands all its bytes to `write`, in large pieces, with the changes made.
  func copy(with changes: [ByteChange], to write: ([UInt8]) throws -> Void) throws {
    let pieceSize = 1 << 18
    let end = length ?? 0
    var piece: [UInt8] = []
    var offset = 0
    for (range, replacement) in try replacements(for: changes) + [(end..<end, [])] {
      guard range.lowerBound >= offset, range.upperBound <= end else {
        throw Failure.damaged("container")
      }
      for start in stride(from: offset, to: range.lowerBound, by: pieceSize) {
        piece += try bytes(min(pieceSize, range.lowerBound - start), at: start)
        guard piece.count >= pieceSize else { continue }
        try write(piece)
        piece = []
      }
      piece += replacement
      offset = range.upperBound
    }
    try write(piece)
  }

  /// In the order of the file.
  private func replacements(for changes: [ByteChange]) throws -> [(
    range: Range<Int>, bytes: [UInt8]
  )] {
    var replacements: [(range: Range<Int>, bytes: [UInt8])] = []
    var growth: [StoredNumber: Int] = [:]
    for change in changes {
      switch change {
      case .replace(let range, let bytes): replacements.append((range, bytes))
      case .add(let amount, let number): growth[number, default: 0] += amount
      }
    }
    for (number, amount) in growth.sorted(by: { $0.key.offset < $1.key.offset }) {
      replacements.append((number.range, try number.bytes(of: number.value(in: self) &+ amount)))
    }
    return replacements.sorted {
      ($0.range.lowerBound, $0.range.upperBound) < ($1.range.lowerBound, $1.range.upperBound)
    }
  }
}
