import Glibc
import SegueMedia

extension Sound {
  /// A ramp of 10 ms is long enough that a cut makes no click, and too short to be heard as a fade.
  private static let rampsPerSecond: Int = 100

  private var rampFrames: Int { min(frames, format.rate / Self.rampsPerSecond) }

  /// Its first moment, dying away.
  var fadedOut: Sound {
    let count = rampFrames
    var tail = slice(0..<count)
    for frame in 0..<count {
      let angle = Float.pi * Float(frame + 1) / Float(count)
      tail.amplify(frame: frame, by: (1 + cosf(angle)) / 2)
    }
    return tail
  }

  /// Makes its first moment rise from silence.
  mutating func fadeIn() {
    let count = rampFrames
    for frame in 0..<count {
      let angle = Float.pi * Float(frame) / Float(count)
      amplify(frame: frame, by: (1 - cosf(angle)) / 2)
    }
  }

  mutating func amplify(by gain: Float) {
    for index in samples.indices {
      samples[index] *= gain
    }
  }

  private mutating func amplify(frame: Int, by gain: Float) {
    for channel in 0..<format.channels {
      samples[frame * format.channels + channel] *= gain
    }
  }
}
