/// How cover art is drawn.
package enum CoverMode: String, CaseIterable, Sendable {
  case auto, blocks, sixel, kitty, iterm, off
}

/// An occasion to run a command of the listener's. The raw values are the settings' names.
package enum Hook: String, Sendable {
  case song = "on_song"
  case pause = "on_pause"
  case stop = "on_stop"
}

/// The listener's settings. An optional one, when it is not set, is left as it was last chosen in
/// the player. A new setting is a property here and a row in `Setting.all`.
package struct Config: Equatable, Sendable {
  package var theme: String?
  package var themes: [Theme] = Theme.builtIn
  package var columns: [SongColumn] = SongColumn.standard
  package var covers: CoverMode = .auto
  package var usesMouse: Bool = true
  package var keepsPlaying: Bool = false
  package var watchesSources: Bool = true
  package var gainMode: GainMode?
  package var crossfade: Double?
  package var equalizer: Equalizer?
  package var device: String?
  package var network: NetworkOptions = NetworkOptions()
  /// Prints the secret of a server that has none stored.
  package var passwordCommand: String?
  /// Prints the token for scrobbling. It is not the one above, or a password could be sent for it.
  package var tokenCommand: String?
  package var hooks: [Hook: String] = [:]
  package var keymapPreset: Keymap.Preset = .standard
  /// The preset's keys, with the file's own laid over them.
  package var keymap: Keymap = Keymap.standard
  /// Each mistake in the file, with its line.
  package var problems: [String] = []
  /// The settings that the file makes, as they were understood.
  package internal(set) var changedSettings: [String] = []

  package init() {}

  /// Reads a config file's text. A line with a mistake is reported and passed over.
  package init(_ text: String) { self = ConfigReader.read(text) }
}
