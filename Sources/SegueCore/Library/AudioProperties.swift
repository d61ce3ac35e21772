/// What a song's sound is like.
package struct AudioProperties: Equatable, Sendable {
  /// In seconds.
  package var duration: Double?
  package var codec: String?
  /// In kilobits a second.
  package var bitRate: Int?
  package var sampleRate: Int?
  package var channels: Int?
  /// As its tags state it.
  package var loudness: Loudness = Loudness()

  package init() {}

  package var summary: String {
    let bitRateText = bitRate.map { "\($0) kbit/s" }
    let parts = [codec, bitRateText, sampleRateText, channelLayout]
    return parts.compactMap(\.self).joined(separator: " · ")
  }

  var sampleRateText: String? { sampleRate.map { Wording.decimal(Double($0) / 1000) + " kHz" } }

  private var channelLayout: String? {
    switch channels {
    case nil: nil
    case 1: "mono"
    case 2: "stereo"
    case let count?: "\(count) channels"
    }
  }
}

/// Gains in decibels toward the ReplayGain level, and peaks where 1 is full scale.
package struct Loudness: Equatable, Sendable {
  /// The ReplayGain level, in LUFS.
  package static let reference: Double = -18

  package var trackGain: Double?
  package var trackPeak: Double?
  package var albumGain: Double?
  package var albumPeak: Double?

  package init() {}

  package var hasGain: Bool { trackGain != nil || albumGain != nil }
}
