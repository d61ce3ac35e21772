import SegueCore

extension RawTags {
  private static let plausibleGains: ClosedRange<Double> = -64...64
  private static let plausiblePeaks: ClosedRange<Double> = 0.0001...64

  var loudness: Loudness {
    var loudness = Loudness()
    loudness.trackGain = r128Gain(.r128TrackGain) ?? number(.trackGain, in: Self.plausibleGains)
    loudness.albumGain = r128Gain(.r128AlbumGain) ?? number(.albumGain, in: Self.plausibleGains)
    loudness.trackPeak = number(.trackPeak, in: Self.plausiblePeaks)
    loudness.albumPeak = number(.albumPeak, in: Self.plausiblePeaks)
    return loudness
  }

  /// An R128 gain is a 16-bit number, and aims at a lower level than ReplayGain does.
  private func r128Gain(_ extra: TagKey.Extra) -> Double? {
    let stepsPerDecibel = 256.0
    let decibelsBelowReplayGain = 5.0
    guard let steps = number(extra, in: Double(Int16.min)...Double(Int16.max)) else { return nil }
    return steps / stepsPerDecibel + decibelsBelowReplayGain
  }

  /// Reads "-3.5 dB" and "-3,5".
  private func number(_ extra: TagKey.Extra, in range: ClosedRange<Double>) -> Double? {
    guard let text = firstText(of: .extra(extra))?.tidied else { return nil }
    let digits = text.replacing(",", with: ".").prefix { $0.isNumber || "+-.".contains($0) }
    guard let number = Double(digits), range.contains(number) else { return nil }
    return number
  }
}
