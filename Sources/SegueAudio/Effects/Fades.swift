import Glibc
import SegueMedia

extension Sound {
  /// Long enough that a cut makes no click, short enough not to be heard as a fade.
  var rampFrames: Int { min(frames, format.rate / 100) }

  mutating func scale(frames count: Int? = nil, by gain: (_ frame: Int) -> Float) {
    for frame in 0..<(count ?? frames) {
      let factor = gain(frame)
      for index in (frame * format.channels)..<((frame + 1) * format.channels) {
        samples[index] *= factor
      }
    }
  }

  mutating func fadeIn() {
    let count = rampFrames
    scale(frames: count) { (1 - cosf(.pi * Float($0) / Float(count))) / 2 }
  }

  /// Its first moment, dying away.
  var fadedOut: Sound {
    var tail = Sound(format: format, samples: Array(samples.prefix(rampFrames * format.channels)))
    let count = tail.frames
    tail.scale { (1 + cosf(.pi * Float($0 + 1) / Float(count))) / 2 }
    return tail
  }
}

/// Lays the end of one song under the start of the next, at constant power. Both have the same format.
struct Crossfade {
  private var tail: [Float] = []
  private var used: Int = 0

  mutating func begin(with ending: [Sound]) { (tail, used) = (ending.flatMap(\.samples), 0) }

  mutating func mix(into sound: inout Sound) {
    let count = min(sound.samples.count, tail.count - used)
    for index in 0..<count {
      let angle = Float.pi / 2 * Float(used + index) / Float(tail.count)
      sound.samples[index] = (sound.samples[index] * sinf(angle) + tail[used + index] * cosf(angle))
        .clamped(to: -1...1)
    }
    used += count
    if used == tail.count { (tail, used) = ([], 0) }
  }
}
