import SegueCore

/// Interleaved samples, where 1 is full scale. Floats hold 16-bit and 24-bit samples exactly.
package struct Sound: Sendable {
  package var format: AudioFormat
  package var samples: [Float]

  package init(format: AudioFormat, samples: [Float]) {
    self.format = format
    self.samples = samples
  }

  package var frames: Int { samples.count / format.channels }
  package var seconds: Double { Double(frames) / Double(format.rate) }

  /// Removes frames from the start, as far as there are any.
  mutating func trimStart(by count: Int) {
    samples.removeFirst(min(count, frames) * format.channels)
  }

  /// Removes frames from the end, as far as there are any.
  mutating func trimEnd(by count: Int) {
    samples.removeLast(min(count, frames) * format.channels)
  }
}

extension Sequence<Sound> {
  var totalFrames: Int { reduce(0) { $0 + $1.frames } }
}
