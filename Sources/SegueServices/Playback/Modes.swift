import SegueAudio
import SegueCore

/// The playback settings that last from one run to the next.
struct Modes: Equatable, Sendable {
  var effects: Effects = Effects()
  var stream: StreamSettings = StreamSettings()
  var repeatMode: RepeatMode = .off

  /// What the config sets comes before what was last chosen.
  init(settings: [String: String], config: Config) {
    func number(_ name: String, in range: ClosedRange<Double>) -> Double? {
      settings[name].flatMap { Double($0) }.flatMap { range.contains($0) ? $0 : nil }
    }
    effects.speed = number("speed", in: Effects.speeds) ?? 1
    effects.crossfade = config.crossfade ?? number("crossfade", in: Effects.crossfades) ?? 0
    effects.gainMode = config.gainMode ?? settings["replaygain"].flatMap(GainMode.init) ?? .off
    effects.equalizer =
      config.equalizer ?? settings["equalizer"].flatMap { try? Equalizer($0) } ?? .flat
    stream.volume = Int(number("volume", in: 0...100) ?? 100)
    stream.device = config.device ?? settings["device"]?.nonEmpty
    repeatMode = settings["repeat"].flatMap(RepeatMode.init) ?? .off
  }

  var settings: [String: String] {
    [
      "speed": String(effects.speed), "crossfade": String(effects.crossfade),
      "replaygain": effects.gainMode.rawValue,
      "equalizer": effects.equalizer.text, "volume": String(min(100, stream.volume)),
      "device": stream.device ?? "",
      "repeat": repeatMode.rawValue,
    ]
  }
}
