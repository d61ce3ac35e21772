import Glibc
import SegueCore
import SegueMedia

/// Lays the end of one song under the start of the next, at constant power.
struct Crossfade {
  /// What fades out. It is empty when nothing does.
  private var tail: [Float]
  private let format: AudioFormat?
  private var mixedSamples: Int = 0

  /// The blocks must have the format of the sound that they will be mixed into.
  init(fadingOut blocks: [Block] = []) {
    tail = blocks.compactMap(\.sound).flatMap(\.samples)
    format = blocks.first?.sound?.format
  }

  /// Whether there is an ending that has not begun to fade.
  var isAwaitingSound: Bool { !tail.isEmpty && mixedSamples == 0 }

  /// Fades in the next piece of the new song, and adds its share of the old one.
  mutating func mix(into sound: inout Sound) {
    let channels = sound.format.channels
    let tailFrames = tail.count / channels
    let count = min(sound.samples.count, tail.count - mixedSamples)
    for index in 0..<count {
      let tailIndex = mixedSamples + index
      let angle = Float.pi / 2 * Float(tailIndex / channels) / Float(tailFrames)
      let rising = sound.samples[index] * sinf(angle)
      let falling = tail[tailIndex] * cosf(angle)
      sound.samples[index] = (rising + falling).clamped(to: -1...1)
    }
    mixedSamples += count
    if mixedSamples == tail.count { self = Crossfade() }
  }

  /// What is left of the old song when the new one has no more sound. Nil if nothing is. A fade
  /// that has begun goes on, and one that has not is left out.
  mutating func finish() -> Sound? {
    defer { self = Crossfade() }
    guard let format, !tail.isEmpty else { return nil }
    guard mixedSamples > 0 else { return Sound(format: format, samples: tail) }
    var rest = Sound(format: format, samples: Array(repeating: 0, count: tail.count - mixedSamples))
    mix(into: &rest)
    return rest
  }
}
