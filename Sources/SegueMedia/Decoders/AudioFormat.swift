import SegueCore

package struct AudioFormat: Equatable, Sendable {
  /// In frames a second. A frame is one sample for each channel.
  package var rate: Int
  package var channels: Int
  /// A bit for each speaker, in the order of WAVE files; 0 for mono, stereo or unknown.
  package var layout: UInt64

  package init(rate: Int, channels: Int, layout: UInt64 = 0) {
    self.rate = rate
    self.channels = channels
    self.layout = channels > 2 ? layout : 0
  }

  /// Refuses what only a damaged header claims. Converting such sound would take gigabytes.
  static func requireWithinLimits(rate: Int?, channels: Int?) throws {
    if let rate, !Limits.sampleRates.contains(rate) {
      let lowest = Wording.number(Limits.sampleRates.lowerBound)
      let highest = Wording.number(Limits.sampleRates.upperBound)
      let limits = "the limits of \(lowest) and \(highest) Hz"
      throw Failure(
        "Its sample rate of \(Wording.number(rate)) Hz is outside \(limits)", kind: .unsupported)
    }
    if let channels, channels > Limits.channels {
      let count = Wording.count(channels, "channel")
      throw Failure("It has \(count), and the limit is \(Limits.channels)", kind: .unsupported)
    }
  }

  /// The number of the frame nearest to a time.
  func frame(at seconds: Double) -> Int { Int((seconds * Double(rate)).rounded()) }
}
