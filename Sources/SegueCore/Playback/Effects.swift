/// Which of a song's ReplayGain tags sets its level.
package enum GainMode: String, CaseIterable, Sendable {
  case off, track, album
  /// Album gain among neighbours from one album, track gain otherwise.
  case auto
}

/// What is done to the sound. The defaults leave every sample as it is.
package struct Effects: Equatable, Sendable {
  package static let speeds: ClosedRange<Double> = 0.5...3
  package static let crossfades: ClosedRange<Double> = 0...15

  package var speed: Double = 1
  package var equalizer: Equalizer = .flat
  package var gainMode: GainMode = .off
  /// In seconds.
  package var crossfade: Double = 0

  package init() {}
}
