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

/// The last seconds of a track, which wait until it is known whether the next fades in over them.
struct HeldEnding {
  private(set) var blocks: [Block] = []
  /// The length of the crossfade as it is heard.
  private let seconds: Double

  /// A crossfade takes at most half of a track, and nothing of one whose duration is unknown.
  init(effects: Effects, duration: Double?) {
    let heardDuration = (duration ?? 0) / effects.speed
    seconds = min(effects.crossfade, heardDuration / 2)
  }

  /// Takes the track's next block, and gives those that need not wait.
  mutating func take(_ block: Block) -> [Block] {
    guard !blocks.isEmpty || reachesEnding(block) else { return [block] }
    blocks.append(block)
    // A track may run on past its stated duration.
    var released: [Block] = []
    while blocks.dropFirst().seconds > seconds {
      released.append(blocks.removeFirst())
    }
    return released
  }

  /// Parts what is held at the frame where the crossfade begins.
  func split(overlappingAtMost limit: Double) -> (alone: [Block], overlapping: [Block]) {
    guard let rate = blocks.first?.sound?.format.rate else { return ([], []) }
    let spareSeconds = blocks.seconds - min(seconds, limit)
    var spareFrames = Int((spareSeconds * Double(rate)).rounded())
    var alone: [Block] = []
    var overlapping: [Block] = []
    for block in blocks {
      let split = spareFrames.clamped(to: 0...block.frames)
      spareFrames -= split
      if split > 0 { alone.append(block.slice(0..<split)) }
      if split < block.frames { overlapping.append(block.slice(split..<block.frames)) }
    }
    return (alone, overlapping)
  }

  private func reachesEnding(_ block: Block) -> Bool {
    guard seconds > 0, let duration = block.duration else { return false }
    return block.endPosition > duration - seconds * block.speed
  }
}
