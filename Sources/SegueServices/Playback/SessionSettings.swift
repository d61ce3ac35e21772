import SegueCore

/// The modes and the position as the library stores them: as text, by name. A value that is absent
/// or makes no sense reads as the default.
struct SessionSettings {
  private enum Name: String {
    case position, heard, speed, crossfade, equalizer, volume, device, autoplay
    case gainMode = "replaygain"
    case repeatMode = "repeat"
  }

  private(set) var values: [String: String]

  init(_ values: [String: String]) {
    self.values = values
  }

  init(position: Double, heard: Double) {
    values = [:]
    self[.position] = String(position)
    self[.heard] = String(heard)
  }

  init(_ modes: Modes) {
    values = [:]
    self[.speed] = String(modes.effects.speed)
    self[.crossfade] = String(modes.effects.crossfade)
    self[.gainMode] = modes.effects.gainMode.rawValue
    self[.equalizer] = modes.effects.equalizer.text
    // The system's mixer can go above full volume, but no run starts there.
    self[.volume] = String(min(modes.stream.volume, Int(Modes.volumes.upperBound)))
    self[.device] = modes.stream.device ?? ""
    self[.repeatMode] = modes.repeatMode.rawValue
    self[.autoplay] = modes.autoplays ? "on" : "off"
  }

  var position: Double { number(.position, in: 0...Limits.seconds) ?? 0 }

  /// How many seconds of the current song have been heard. The first release did not count them.
  var heard: Double { number(.heard, in: 0...Limits.seconds) ?? position }

  /// What the config sets comes before what was last chosen.
  func modes(under config: Config) -> Modes {
    var modes = Modes()
    modes.effects.speed = number(.speed, in: Effects.speeds) ?? 1
    modes.effects.crossfade = config.crossfade ?? number(.crossfade, in: Effects.crossfades) ?? 0
    modes.effects.gainMode = config.gainMode ?? GainMode(rawValue: self[.gainMode]) ?? .off
    modes.effects.equalizer = config.equalizer ?? Equalizer(ifValid: self[.equalizer]) ?? .flat
    modes.stream.volume = Int(number(.volume, in: Modes.volumes) ?? Modes.volumes.upperBound)
    modes.stream.device = config.device ?? self[.device].nonEmpty
    modes.repeatMode = RepeatMode(rawValue: self[.repeatMode]) ?? .off
    modes.autoplays = self[.autoplay] == "on"
    return modes
  }

  private subscript(name: Name) -> String {
    get { values[name.rawValue] ?? "" }
    set { values[name.rawValue] = newValue }
  }

  private func number(_ name: Name, in range: ClosedRange<Double>) -> Double? {
    guard let number = Double(self[name]), range.contains(number) else { return nil }
    return number
  }
}
