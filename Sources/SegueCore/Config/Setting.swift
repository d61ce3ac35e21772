/// One line of the config file: how it is read, and how the default file explains it.
struct Setting: Sendable {
  let name: String
  let example: String
  let explanation: String
  let apply: @Sendable (inout Config, String) throws -> Void

  init(
    _ name: String, _ example: String, _ explanation: String,
    apply: @escaping @Sendable (inout Config, String) throws -> Void
  ) {
    self.name = name
    self.example = example
    self.explanation = explanation
    self.apply = apply
  }

  static let all: [Setting] = [
    Setting(
      "theme", "terminal",
      "One of \(Theme.builtIn.map(\.name).joined(separator: ", ")), or your own from below."
    ) {
      $0.theme = $1.lowercased()
    },
    Setting(
      "columns", "title, artist, album, year, time",
      "Song columns, from \(SongColumn.allCases.map(\.rawValue).joined(separator: ", "))."
    ) {
      let columns: [SongColumn] = try $1.split { $0 == "," || $0.isWhitespace }.map {
        try Arguments.choice(String($0), "columns")
      }
      guard !columns.isEmpty else { throw Failure.usage("Name at least one column") }
      $0.columns = columns.uniqued()
    },
    Setting("covers", "auto", "How to draw cover art: auto, blocks, sixel, kitty, iterm or off.") {
      $0.covers = try Arguments.choice($1, "covers")
    },
    Setting("mouse", "on", "Whether the mouse works the player. Off leaves it to the terminal.") {
      $0.usesMouse = try Arguments.onOrOff($1)
    },
    Setting("keep_playing", "off", "Whether the music goes on when its terminal is closed.") {
      $0.keepsPlaying = try Arguments.onOrOff($1)
    },
    Setting(
      "watch", "on", "Whether the player rescans sources after it starts and follows their changes."
    ) {
      $0.watchesSources = try Arguments.onOrOff($1)
    },
    Setting(
      "replaygain", "off",
      "Loudness by tags: off, track, album, or auto (album gain among album neighbours)."
    ) {
      $0.gainMode = try Arguments.choice($1, "replaygain") as GainMode
    },
    Setting(
      "crossfade", "0", "Seconds of overlap between songs that are not album neighbours, up to 15."
    ) {
      $0.crossfade =
        $1.lowercased() == "off" ? 0 : try Arguments.number($1, "crossfade", in: Effects.crossfades)
    },
    Setting(
      "equalizer", "flat",
      "One of \(Equalizer.presets.map(\.name).joined(separator: ", ")), or ten gains in dB."
    ) {
      $0.equalizer = try Equalizer($1)
    },
    Setting("device", "default", "The output, by its name in \"segue list devices\".") {
      $0.device = $1.lowercased() == "default" ? nil : $1.nonEmpty
    },
    Setting(
      "cache", "stream",
      "URLs: stream (play while downloading), download (fetch first) or off (nothing on disk)."
    ) {
      $0.network.cache = try Arguments.choice($1, "cache")
    },
    Setting(
      "cache_size", "1000", "The most that cached streams may take, in MB, or with a unit: 2 GB."
    ) {
      let unit = $1.drop { !$0.isLetter }.lowercased()
      let scales: [String: Double] = [
        "": 1e6, "k": 1e3, "kb": 1e3, "m": 1e6, "mb": 1e6, "g": 1e9, "gb": 1e9,
      ]
      guard let scale = scales[unit] else {
        throw Failure.usage("cache_size takes kB, MB or GB, not \"\(unit)\"")
      }
      $0.network.cacheBytes = Int(
        try Arguments.number($1.prefix { !$0.isLetter }.trimmed, "cache_size", in: 0...1e9) * scale)
    },
    Setting(
      "retries", "5", "How often a dropped connection is tried again before the queue moves on."
    ) {
      $0.network.retries = Int(try Arguments.number($1, "retries", in: 0...1000))
    },
    Setting("timeout", "10", "Seconds without data after which a connection counts as dropped.") {
      $0.network.stallSeconds = try Arguments.number($1, "timeout", in: 1...600)
    },
  ]
}

extension Config {
  /// A config file that changes nothing and explains everything.
  package static var defaultText: String {
    var lines = [
      "# Segue's settings. Save as ~/.config/segue/config and remove the # from what you change.",
      "",
    ]
    for setting in Setting.all {
      lines += ["# \(setting.explanation)", "#\(setting.name) = \(setting.example)", ""]
    }
    lines += [
      "# A key runs any command of the : line; \"none\" frees it. Write \"hash\" for the # key."
    ]
    lines += ["# Keys are named like n, N, space, f5, ctrl-n and alt-n."]
    for tab in [nil] + Tab.allCases.map(Optional.some) {
      lines.append(tab.map { "[keys \($0.rawValue)]" } ?? "[keys]")
      lines +=
        Keymap.standard.bindings.filter { $0.tab == tab }.map { "#\($0.key.label) = \($0.line)" }
        + [""]
    }
    lines += [
      "# A theme sets any of: \(Theme.Part.allCases.map(\.rawValue).joined(separator: ", ")).",
      "# A colour is default, a name such as cyan or bright-red, a number up to 255, or #rrggbb.",
      "#[theme mine]", "#accent = #ff8700",
    ]
    return lines.joined(separator: "\n")
  }
}
