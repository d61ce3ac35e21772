import SegueCore

package func tags(
  _ title: String, _ artist: String = "Someone", _ album: String? = nil, _ edits: TagEdits = [:]
) -> Tags {
  Tags(title: title, artists: [artist], album: album).applying(edits)
}

/// Twenty silent frames of MPEG audio.
package let silentMP3: [UInt8] = Array(
  Array(repeating: [0xFF, 0xFB, 0x10, 0xC4] + [UInt8](repeating: 0, count: 100), count: 20).joined()
)

package func id3(version: UInt8, _ frames: [(String, [UInt8])]) -> [UInt8] {
  func size(_ count: Int, bits: Int, width: Int) -> [UInt8] {
    (0..<width).reversed().map { UInt8(count >> ($0 * bits) & (1 << bits - 1)) }
  }
  let body: [UInt8] = frames.flatMap { name, data -> [UInt8] in
    let header =
      version == 2
      ? size(data.count, bits: 8, width: 3)
      : size(data.count, bits: version == 4 ? 7 : 8, width: 4) + [0, 0]
    return Array(name.utf8) + header + data
  }
  return Array("ID3".utf8) + [version, 0, 0] + size(body.count + 20, bits: 7, width: 4) + body
    + [UInt8](repeating: 0, count: 20)
}

/// A mono 8 kHz WAV file in which every sample has one value.
package func steadyWave(level: Int16, seconds: Double) -> [UInt8] {
  func number(_ value: Int, _ size: Int) -> [UInt8] {
    (0..<size).map { UInt8(truncatingIfNeeded: value >> ($0 * 8)) }
  }
  let count = Int(seconds * 8000)
  let parts: [[UInt8]] = [
    Array("RIFF".utf8), number(36 + count * 2, 4), Array("WAVEfmt ".utf8), number(16, 4),
    number(1, 2), number(1, 2),
    number(8000, 4),
    number(16000, 4), number(2, 2), number(16, 2), Array("data".utf8), number(count * 2, 4),
  ]
  return Array((parts + Array(repeating: number(Int(level), 2), count: count)).joined())
}
