/// The commands under "Playback", and below them how each reads its arguments.
enum PlaybackRows {
  private typealias Row = CommandRow

  static let all: [CommandRow] = [
    Row("play", playUsage, "Replace the queue and play, or resume", play),
    Row("pause", "Pause", .playback(.pause)),
    Row("toggle", "Pause or resume", .playback(.toggle)),
    Row("stop", "Stop", .playback(.stop)),
    Row("next", "Play the next song", .playback(.next)),
    Row("previous", "Restart, or go back a song", .playback(.previous)),
    Row("seek", "90|1:30|+5|-5", "Move within the song", seek),
    Row("chapter", "next|previous|N", "Go to a chapter of the song", chapter),
    Row("volume", "80|+5|-5", "Set the volume, from 0 to 100", volume),
    Row("mute", "[on|off]", "Mute or unmute", mute),
    Row("speed", "1.5|+0.1|-0.1", "Set the speed, from 0.5 to 3, keeping the pitch", speed),
    Row("shuffle", "[on|off|albums]", "Turn shuffle on or off", shuffle),
    Row("repeat", "[off|all|one]", "Repeat off, all or one", repeatMode),
    Row("equalizer", equalizerUsage, "Choose a preset, or ten gains in dB", equalizer),
    Row("replaygain", gainUsage, "Even out loudness by tags, or as measured", gain),
    Row("crossfade", "off|SECONDS", "Fade between songs that are not album neighbours", crossfade),
    Row("sleep", "off|song|MINUTES", "Pause after a time, or after this song", sleep),
    Row("device", "default|NAME", "Play through a device from \"list devices\"", device),
    Row("status", "[--follow] [--format TEMPLATE]", "Show what is playing", status),
  ]

  private static let playUsage: String = "[SONGS] [--wait] [--cache stream|download|off]"
  private static let gainUsage: String = GainMode.allCases.map(\.rawValue).joined(separator: "|")
  private static let equalizerUsage: String =
    Equalizer.presets.map(\.name).joined(separator: "|") + "|GAIN…"

  /// Up to a day.
  private static let sleepMinutes: ClosedRange<Double> = 0.01...1440

  private static func play(_ arguments: inout Arguments) throws -> Command {
    let waits = try arguments.flag("wait")
    guard arguments.namesSongs else { return .playback(.resume(wait: waits)) }
    return .queue(.play(try arguments.selection(), wait: waits))
  }

  private static func seek(_ arguments: inout Arguments) throws -> Command {
    let time = try arguments.adjustment(
      "The time", in: 0...Limits.seconds, expecting: "like 90, 1:30, +5 or -5")
    return .playback(.seek(time))
  }

  private static func chapter(_ arguments: inout Arguments) throws -> Command {
    switch try arguments.word("The chapter").lowercased() {
    case "next":
      return .playback(.chapter(.next))
    case "previous":
      return .playback(.chapter(.previous))
    case let word:
      guard let number = Wording.countingNumber(from: word) else {
        throw Failure.usage("A chapter is next, previous or a number from 1 on; not \"\(word)\"")
      }
      return .playback(.chapter(.number(number)))
    }
  }

  private static func volume(_ arguments: inout Arguments) throws -> Command {
    let volume = try arguments.adjustment(
      "The volume", in: 0...100, expecting: "from 0 to 100, or a step like +5")
    return .playback(.volume(volume))
  }

  private static func mute(_ arguments: inout Arguments) throws -> Command {
    .playback(.mute(try arguments.onOrOff()))
  }

  private static func speed(_ arguments: inout Arguments) throws -> Command {
    let speed = try arguments.adjustment(
      "The speed", in: Effects.speeds, expecting: "from 0.5 to 3, or a step like +0.1")
    return .playback(.speed(speed))
  }

  private static func shuffle(_ arguments: inout Arguments) throws -> Command {
    guard let word = arguments.optionalWord() else { return .playback(.shuffle(nil)) }
    if let mode = ShuffleMode(rawValue: word.lowercased()) { return .playback(.shuffle(mode)) }
    let isOn = try Arguments.onOrOff(word, or: [ShuffleMode.albums.rawValue])
    return .playback(.shuffle(isOn ? .songs : .off))
  }

  private static func repeatMode(_ arguments: inout Arguments) throws -> Command {
    guard let name = arguments.optionalWord() else { return .playback(.repeatMode(nil)) }
    let mode: RepeatMode = try Arguments.choice(name, "repeat")
    return .playback(.repeatMode(mode))
  }

  private static func equalizer(_ arguments: inout Arguments) throws -> Command {
    .playback(.equalizer(try Equalizer(arguments.rest())))
  }

  private static func gain(_ arguments: inout Arguments) throws -> Command {
    let name = try arguments.word("The mode")
    return .playback(.gain(try Arguments.choice(name, "replaygain")))
  }

  private static func crossfade(_ arguments: inout Arguments) throws -> Command {
    let length = try arguments.word("The length")
    if length.lowercased() == "off" { return .playback(.crossfade(0)) }
    let seconds = try Arguments.number(length, "The length", in: Effects.crossfades)
    return .playback(.crossfade(seconds))
  }

  private static func sleep(_ arguments: inout Arguments) throws -> Command {
    switch try arguments.word("The time").lowercased() {
    case "off":
      return .playback(.sleep(seconds: nil))
    case "song":
      return .playback(.sleepAfterSong)
    case let time:
      let minutes = try Arguments.number(time, "The time in minutes", in: sleepMinutes)
      return .playback(.sleep(seconds: minutes * 60))
    }
  }

  private static func device(_ arguments: inout Arguments) throws -> Command {
    let name = try arguments.word("The device")
    return .playback(.device(name.lowercased() == "default" ? nil : name))
  }

  private static func status(_ arguments: inout Arguments) throws -> Command {
    let template = arguments.value("format")
    // Filling it in once finds a wrong name now, while that is still a wrong call.
    if let template { _ = try PlayerStatus().formatted(template) }
    return .report(.status(follow: try arguments.flag("follow"), format: template))
  }
}
