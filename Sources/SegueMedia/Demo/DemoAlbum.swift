import SegueCore
import SegueSystem

/// A short album, synthesised on the spot, for trying the player without any music at hand.
package enum DemoAlbum {
  private struct Piece {
    let title: String
    /// The time from one note to the next.
    let beatSeconds: Double
    let chords: [MusicBox.Chord]
  }

  private static let pieces: [Piece] = [
    Piece(
      title: "First Light",
      beatSeconds: 0.30,
      chords: [[48, 55, 64, 67], [45, 52, 60, 64], [41, 48, 57, 64], [43, 50, 59, 62]]),
    Piece(
      title: "Paper Boats",
      beatSeconds: 0.22,
      chords: [[50, 57, 65, 69], [46, 53, 62, 65], [53, 60, 65, 69], [48, 55, 64, 67]]),
    Piece(
      title: "Last Tram Home",
      beatSeconds: 0.36,
      chords: [[45, 52, 60, 67], [41, 48, 60, 64], [48, 55, 62, 64], [40, 52, 59, 67]]),
  ]

  private static let firstLyrics: String = """
    [00:00.00]Welcome to Segue
    [00:04.80]Space pauses, > skips ahead
    [00:09.60]/ finds any song as you type
    [00:14.40]? lists every key

    """

  package static func write(to folder: FilePath) throws {
    try FileSystem.makeFolders(folder)
    try FileSystem.write(Sunset.picture(side: 480).png(), to: folder / "cover.png")
    for (track, piece) in zip(1..., pieces) {
      try write(piece, track: track, to: folder / FilePath("0\(track) \(piece.title).wav"))
    }
    try FileSystem.write(Array(firstLyrics.utf8), to: folder / "01 First Light.lrc")
  }

  private static func write(_ piece: Piece, track: Int, to path: FilePath) throws {
    let samples = MusicBox.play(piece.chords + piece.chords, beatSeconds: piece.beatSeconds)
    let untagged = MemorySource(waveFile(of: samples))
    let tags: [Field: [String]] = [
      .title: [piece.title],
      .artist: ["Segue"],
      .album: ["Demo"],
      .track: [String(track)],
      .year: ["2026"],
      .genre: ["Ambient"],
    ]
    let wanted = FieldState(values: tags)
    let rewrite = try FileTags(untagged, container: .wav).changes(toReach: wanted, known: [])
    try FileSystem.replace(path) { file, _ in
      try untagged.copy(with: rewrite.changes) { try file.write($0) }
    }
  }

  /// One channel of 16-bit samples.
  private static func waveFile(of samples: [Float]) -> [UInt8] {
    let plainSamples = 1
    let channels = 1
    let bytesPerFrame = MemoryLayout<Int16>.size
    var format = plainSamples.littleEndianBytes(2)
    format += channels.littleEndianBytes(2)
    format += MusicBox.rate.littleEndianBytes(4)
    format += (MusicBox.rate * bytesPerFrame).littleEndianBytes(4)
    format += bytesPerFrame.littleEndianBytes(2)
    format += Int16.bitWidth.littleEndianBytes(2)

    let words = samples.map { Int16($0.clamped(to: -1...1) * Float(Int16.max)).littleEndian }
    var body = "WAVE".latin1Bytes
    body += Chunk.bytes("fmt ", format, isBigEndian: false)
    body += Chunk.bytes("data", words.withUnsafeBytes(Array.init), isBigEndian: false)
    return Chunk.bytes("RIFF", body, isBigEndian: false)
  }
}
