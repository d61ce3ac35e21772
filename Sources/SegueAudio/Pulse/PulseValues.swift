import CPulse
import SegueMedia

/// How loud a stream is in the system's mixer.
struct StreamLevel: Equatable {
  /// In percent.
  var volume: Int
  var isMuted: Bool
}

extension StreamSettings {
  var level: StreamLevel { StreamLevel(volume: volume, isMuted: isMuted) }
}

extension pa_cvolume {
  /// A hundredth of `PA_VOLUME_NORM`, a macro that Swift cannot see.
  private static let onePercent: Double = 655.36

  init(percent: Int, channels: Int) {
    self.init()
    let volume = (Double(percent) * Self.onePercent).rounded()
    pa_cvolume_set(&self, UInt32(channels), UInt32(volume))
  }

  /// The volume of the loudest channel.
  var percent: Int {
    let loudest = withUnsafePointer(to: self) { pa_cvolume_max($0) }
    return Int((Double(loudest) / Self.onePercent).rounded())
  }
}

extension pa_channel_map {
  /// In the order of the bits of `AudioFormat.layout`.
  private static let speakers: [String] = [
    "front-left", "front-right", "front-center", "lfe", "rear-left", "rear-right",
    "front-left-of-center", "front-right-of-center", "rear-center", "side-left", "side-right",
  ]

  /// If the layout does not name a speaker for each channel, they are in the order of WAVE files.
  init(_ format: AudioFormat) {
    self.init()
    var names: [String] = []
    for (bit, speaker) in Self.speakers.enumerated() where format.layout & (1 << bit) != 0 {
      names.append(speaker)
    }
    let list = names.joined(separator: ",")
    if names.count == format.channels, pa_channel_map_parse(&self, list) != nil { return }
    pa_channel_map_init_extend(&self, UInt32(format.channels), PA_CHANNEL_MAP_WAVEEX)
  }
}
