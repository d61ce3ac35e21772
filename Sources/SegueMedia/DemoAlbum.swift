import Glibc
import SegueCore
import SegueSystem

/// A short album, synthesised on the spot, for trying the player without any music at hand.
package enum DemoAlbum {
  private static let rate: Int = 44100
  /// Each piece has a beat in seconds, and chords as MIDI notes.
  private static let pieces: [(title: String, beat: Double, chords: [[Int]])] = [
    (
      "First Light", 0.30,
      [[48, 55, 64, 67], [45, 52, 60, 64], [41, 48, 57, 64], [43, 50, 59, 62]]
    ),
    (
      "Paper Boats", 0.22,
      [[50, 57, 65, 69], [46, 53, 62, 65], [53, 60, 65, 69], [48, 55, 64, 67]]
    ),
    (
      "Last Tram Home", 0.36,
      [[45, 52, 60, 67], [41, 48, 60, 64], [48, 55, 62, 64], [40, 52, 59, 67]]
    ),
  ]

  package static func write(to folder: FilePath) throws {
    try FileSystem.makeFolders(folder)
    try FileSystem.write(cover().png(), to: folder / "cover.png")
    for (number, piece) in zip(1..., pieces) {
      let tags: [Field: [String]] = [
        .title: [piece.title], .artist: ["Segue"], .album: ["Demo"], .track: [String(number)],
        .year: ["2026"],
        .genre: ["Ambient"],
      ]
      let untagged = MemorySource(
        wave(samples(beat: piece.beat, chords: piece.chords + piece.chords)))
      let wanted = FieldState(values: tags)
      let rewrite = try FileTags(untagged, container: .wav).changes(toReach: wanted, known: [])
      try FileSystem.replace(folder / FilePath("0\(number) \(piece.title).wav")) { file, _ in
        try untagged.copy(with: rewrite.changes) { try file.write($0) }
      }
    }
    let words =
      "[00:00.00]Welcome to Segue\n[00:04.80]Space pauses, > skips ahead\n[00:09.60]/ finds any song as you type\n[00:14.40]? lists every key\n"
    try FileSystem.write(Array(words.utf8), to: folder / "01 First Light.lrc")
  }

  /// Broken chords on something like a music box.
  private static func samples(beat: Double, chords: [[Int]]) -> [Float] {
    let (step, ring) = (Int(beat * Double(rate)), 2 * rate)
    var mix = [Float](repeating: 0, count: chords.count * 8 * step + ring)
    var tones: [Int: [Float]] = [:]
    let notes = chords.flatMap { chord in
      [0, 1, 2, 3, 2, 1, 3, 2].enumerated().map { chord[$1] + ($0 > 5 ? 12 : 0) }
    }
    for (index, note) in notes.enumerated() {
      let pitch = 2 * Float.pi * 440 * powf(2, Float(note - 69) / 12)
      let tone =
        tones[note]
        ?? (0..<ring).map { frame in
          let time = Float(frame) / Float(rate)
          let shape = min(1, time * 200) * expf(-2.5 * time) * (1 - time / 2)
          return 0.16 * shape
            * (sinf(pitch * time) + 0.35 * expf(-4 * time) * sinf(2 * pitch * time))
        }
      tones[note] = tone
      for frame in 0..<ring { mix[index * step + frame] += tone[frame] }
    }
    return mix
  }

  private static func wave(_ samples: [Float]) -> [UInt8] {
    let data = samples.map { Int16($0.clamped(to: -1...1) * 32767).littleEndian }.withUnsafeBytes {
      [UInt8]($0)
    }
    // Plain samples, one channel; frames and bytes a second; two bytes and sixteen bits a frame.
    let fields = [(1, 2), (1, 2), (rate, 4), (rate * 2, 4), (2, 2), (16, 2)]
    let format = Chunk.bytes(
      "fmt ", fields.flatMap { value, width in value.littleEndianBytes(width) }, isBigEndian: false)
    let sound = Chunk.bytes("data", data, isBigEndian: false)
    return Chunk.bytes("RIFF", "WAVE".latin1Bytes + format + sound, isBigEndian: false)
  }

  /// A low sun over water.
  private static func cover() -> Picture {
    let side = 480
    var pixels: [UInt8] = []
    for index in 0..<(side * side) {
      let (x, y) = (Float(index % side) / Float(side), Float(index / side) / Float(side))
      let isSky = y < 0.62
      let height = isSky ? y / 0.62 : 1 - (y - 0.62) / 0.5
      var colour = SIMD3<Float>(38, 32, 88) + SIMD3<Float>(215, 95, 20) * height * height
      if !isSky { colour = colour * 0.45 + SIMD3<Float>(0, 18, 40) }
      let inSun =
        isSky
        ? (0.19 - hypotf(x - 0.5, y - 0.52)) * 300
        : (0.2 * height - abs(x - 0.5)) * 30 * max(0, sinf(y * 110))
      colour += (SIMD3<Float>(255, 222, 150) - colour) * inSun.clamped(to: 0...1)
      pixels += [UInt8(colour.x), UInt8(colour.y), UInt8(colour.z), 255]
    }
    return Picture(width: side, height: side, pixels: pixels)
  }
}
