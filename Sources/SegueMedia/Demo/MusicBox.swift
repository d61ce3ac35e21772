import Glibc

/// Plays broken chords on something like a music box.
enum MusicBox {
  /// Four MIDI notes, the lowest first.
  typealias Chord = [Int]

  static let rate: Int = 44100
  private static let ringSeconds: Float = 2
  private static let ringFrames: Int = Int(ringSeconds) * rate
  /// In semitones.
  private static let octave: Int = 12

  /// One channel of samples, which ends when the last note has rung out.
  static func play(_ chords: [Chord], beatSeconds: Double) -> [Float] {
    let notes = chords.flatMap(broken)
    let beatFrames = Int(beatSeconds * Double(rate))
    var mix = [Float](repeating: 0, count: notes.count * beatFrames + ringFrames)
    var knownTones: [Int: [Float]] = [:]
    for (beat, note) in notes.enumerated() {
      let samples = knownTones[note] ?? tone(of: note)
      knownTones[note] = samples
      for frame in samples.indices {
        mix[beat * beatFrames + frame] += samples[frame]
      }
    }
    return mix
  }

  /// Up, down again, and two notes an octave higher.
  private static func broken(_ chord: Chord) -> [Int] {
    let upAndDown = [0, 1, 2, 3, 2, 1].map { chord[$0] }
    return upAndDown + [chord[3] + octave, chord[2] + octave]
  }

  /// A sine that dies away, with an overtone that dies sooner.
  private static func tone(of note: Int) -> [Float] {
    let loudness: Float = 0.16
    let concertA = (note: 69, hertz: Float(440))
    let ratio = powf(2, Float(note - concertA.note) / Float(octave))
    let radiansPerSecond = 2 * Float.pi * concertA.hertz * ratio
    return (0..<ringFrames).map { frame in
      let time = Float(frame) / Float(rate)
      let attack: Float = min(1, time * 200)
      let decay: Float = expf(-2.5 * time)
      let fade: Float = 1 - time / ringSeconds
      let fundamental: Float = sinf(radiansPerSecond * time)
      let overtone: Float = 0.35 * expf(-4 * time) * sinf(2 * radiansPerSecond * time)
      return loudness * (attack * decay * fade) * (fundamental + overtone)
    }
  }
}
