import SegueCore
import SegueMedia

/// The last seconds of a track, which wait until it is known whether the next fades in over them.
/// Silence at the very end waits too, and does not count.
struct HeldEnding {
  private(set) var blocks: [Block] = []
  /// The length of the crossfade as it is heard.
  private let seconds: Double
  /// How long the silence is that ends what is held.
  private var silentSeconds: Double = 0

  /// A crossfade takes at most half of a track, and nothing of one whose duration is unknown.
  init(effects: Effects, duration: Double?) {
    let heardDuration = (duration ?? 0) / effects.speed
    seconds = min(effects.crossfade, heardDuration / 2)
  }

  /// Takes the track's next block, and gives those that need not wait.
  mutating func take(_ block: Block) -> [Block] {
    guard !blocks.isEmpty || reachesEnding(block) else { return [block] }
    blocks.append(block)
    if let audible = block.audibleFrames {
      silentSeconds = block.slice(audible.upperBound..<block.frames).seconds
    } else {
      silentSeconds += block.seconds
    }

    var spareSeconds = blocks.seconds - min(silentSeconds, Silence.longestSeconds) - seconds
    let released = blocks.prefix { block in
      spareSeconds -= block.seconds
      return spareSeconds > 0
    }
    blocks.removeFirst(released.count)
    return Array(released)
  }

  /// Leaves out the silence at its end, unless there is nothing else.
  mutating func dropSilence() {
    guard let last = blocks.lastIndex(where: { $0.audibleFrames != nil }),
      let end = blocks[last].audibleFrames?.upperBound
    else { return }
    blocks = blocks[..<last] + [blocks[last].slice(0..<end)]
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
    return block.endPosition > duration - (seconds + Silence.longestSeconds) * block.speed
  }
}
