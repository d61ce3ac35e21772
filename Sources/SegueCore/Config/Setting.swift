/// One line of the config file: how it is read, and how the default file explains it.
struct Setting: Sendable {
  let name: String
  /// The value that the default file shows.
  let example: String
  /// Such a value is never repeated, since it may hold a secret.
  var isCommand: Bool = false
  let explanation: String
  let apply: @Sendable (_ config: inout Config, _ value: String) throws -> Void

  static var names: [String] { all.map(\.name) }

  static let all: [Setting] = [
    Setting(
      name: "theme", example: "auto",
      explanation: "One of \(list(Theme.builtIn.map(\.name))), or your own from below.",
      apply: { config, value in config.theme = value.lowercased() }),
    Setting(
      name: "columns", example: "title, artist, album, year, time",
      explanation: "Song columns, from \(list(SongColumn.allCases.map(\.rawValue))).",
      apply: { config, value in config.columns = try columns(value) }),
    Setting(
      name: "covers", example: "auto",
      explanation: "How to draw cover art: auto, blocks, sixel, kitty, iterm or off.",
      apply: { config, value in config.covers = try Arguments.choice(value, "covers") }),
    Setting(
      name: "keymap", example: "standard",
      explanation: "The keys to start from: standard or cmus.",
      apply: { config, value in config.keymapPreset = try Arguments.choice(value, "keymap") }),
    Setting(
      name: "mouse", example: "on",
      explanation: "Whether the mouse works the player. Off leaves it to the terminal.",
      apply: { config, value in config.usesMouse = try Arguments.onOrOff(value) }),
    Setting(
      name: "keep_playing", example: "off",
      explanation: "Whether the music goes on when its terminal is closed.",
      apply: { config, value in config.keepsPlaying = try Arguments.onOrOff(value) }),
    Setting(
      name: "watch", example: "on",
      explanation: "Whether the player rescans sources after it starts and follows their changes.",
      apply: { config, value in config.watchesSources = try Arguments.onOrOff(value) }),
    Setting(
      name: "replaygain", example: "off",
      explanation:
        "Loudness by tags: off, track, album, or auto (album gain among album neighbours).",
      apply: { config, value in config.gainMode = try gainMode(value) }),
    Setting(
      name: "crossfade", example: "0",
      explanation: "Seconds of overlap between songs that are not album neighbours, up to 15.",
      apply: { config, value in config.crossfade = try crossfade(value) }),
    Setting(
      name: "equalizer", example: "flat",
      explanation: "One of \(list(Equalizer.presets.map(\.name))), or ten gains in dB.",
      apply: { config, value in config.equalizer = try Equalizer(value) }),
    Setting(
      name: "device", example: "default",
      explanation: "The output, by its name in \"segue list devices\".",
      apply: { config, value in config.device = device(value) }),
    Setting(
      name: "cache", example: "stream",
      explanation:
        "URLs: stream (play while downloading), download (fetch first) or off (nothing on disk).",
      apply: { config, value in config.network.cache = try Arguments.choice(value, "cache") }),
    Setting(
      name: "cache_size", example: "1000",
      explanation: "The most that cached streams may take, in MB, or with a unit: 2 GB.",
      apply: { config, value in config.network.cacheBytes = try cacheBytes(value) }),
    Setting(
      name: "retries", example: "5",
      explanation: "How often a dropped connection is tried again before the queue moves on.",
      apply: { config, value in config.network.retries = try retries(value) }),
    Setting(
      name: "timeout", example: "10",
      explanation: "Seconds without data after which a connection counts as dropped.",
      apply: { config, value in config.network.stallSeconds = try timeout(value) }),
    Setting(
      name: "password_command", example: "", isCommand: true,
      explanation: "Prints a server's password, so that none is stored: pass show music",
      apply: { config, value in config.passwordCommand = value.nonEmpty }),
    Setting(
      name: "token_command", example: "", isCommand: true,
      explanation: "Prints the token for scrobbling, so that none is stored.",
      apply: { config, value in config.tokenCommand = value.nonEmpty }),
    hook(.song, "Runs when a song begins: notify-send -- \"$SEGUE_TITLE\" \"$SEGUE_ARTIST\""),
    hook(.pause, "Runs when the music is paused."),
    hook(.stop, "Runs when the music stops, or the player quits."),
  ]

  private static func hook(_ hook: Hook, _ explanation: String) -> Setting {
    Setting(name: hook.rawValue, example: "", isCommand: true, explanation: explanation) {
      config, value in config.hooks[hook] = value.nonEmpty
    }
  }

  private static func list(_ names: [String]) -> String { names.joined(separator: ", ") }
}

// MARK: - Values

extension Setting {
  private static func columns(_ value: String) throws -> [SongColumn] {
    let names = value.split { $0 == "," || $0.isWhitespace }
    guard !names.isEmpty else { throw Failure.usage("Name at least one column") }
    let columns: [SongColumn] = try names.map { try Arguments.choice(String($0), "columns") }
    return columns.uniqued()
  }

  private static func gainMode(_ value: String) throws -> GainMode {
    try Arguments.choice(value, "replaygain")
  }

  private static func crossfade(_ value: String) throws -> Double {
    if value.lowercased() == "off" { return 0 }
    return try Arguments.number(value, "crossfade", in: Effects.crossfades)
  }

  private static func device(_ value: String) -> String? {
    value.lowercased() == "default" ? nil : value.nonEmpty
  }

  private static func cacheBytes(_ value: String) throws -> Int {
    let digits = value.prefix { !$0.isLetter }
    let unit = value.dropFirst(digits.count).lowercased()
    let unitBytes: Double =
      switch unit {
      case "k", "kb": 1e3
      case "m", "mb", "": 1e6
      case "g", "gb": 1e9
      default: throw Failure.usage("cache_size takes kB, MB or GB, not \"\(unit)\"")
      }
    return Int(try Arguments.number(digits.trimmed, "cache_size", in: 0...1e9) * unitBytes)
  }

  private static func retries(_ value: String) throws -> Int {
    Int(try Arguments.number(value, "retries", in: 0...1000))
  }

  private static func timeout(_ value: String) throws -> Double {
    try Arguments.number(value, "timeout", in: 1...600)
  }
}
