package enum SongColumn: String, CaseIterable, Sendable {
  case track, title, artist, album, genre, year, plays, time
}

package enum CoverMode: String, CaseIterable, Sendable {
  case auto, blocks, sixel, kitty, iterm, off
}

/// How URLs are fetched.
package struct NetworkOptions: Equatable, Sendable {
  package var cache: CacheMode = .stream
  package var cacheBytes: Int = 1_000_000_000
  package var retries: Int = 5
  /// How long a connection may bring nothing before it counts as dropped.
  package var stallSeconds: Double = 10

  package init() {}
}

/// The listener's settings. An optional one, when it is not set, is left as it was last chosen in the player.
package struct Config: Equatable, Sendable {
  package var theme: String?
  package var themes: [Theme] = Theme.builtIn
  package var columns: [SongColumn] = [.title, .artist, .album, .year, .time]
  package var covers: CoverMode = .auto
  package var usesMouse: Bool = true
  package var keepsPlaying: Bool = false
  package var watchesSources: Bool = true
  package var gainMode: GainMode?
  package var crossfade: Double?
  package var equalizer: Equalizer?
  package var device: String?
  package var network: NetworkOptions = NetworkOptions()
  package var keymap: Keymap = Keymap.standard
  /// Each mistake in the file, with its line.
  package var problems: [String] = []
  /// The settings that the file makes, as they were understood.
  package private(set) var changedSettings: [String] = []

  package init() {}

  /// Reads a config file's text. A line with a mistake is reported and passed over.
  package init(_ text: String) {
    var section = Section.settings
    var themeLine = 0
    for (number, raw) in zip(1..., text.lines) {
      let line = Self.withoutComment(raw.trimmed)
      guard !line.isEmpty else { continue }
      do {
        if line.hasPrefix("["), line.hasSuffix("]"), !line.contains("=") {
          section = .unknown
          section = try self.section(
            named: line.dropFirst().dropLast().lowercased().split(whereSeparator: \.isWhitespace)
              .map(String.init))
        } else {
          let before = theme
          try read(line, in: section)
          if theme != before { themeLine = number }
        }
      } catch {
        problems.append("line \(number): \(Failure(error).message.withoutControls)")
      }
    }
    if let name = theme, !themes.contains(where: { $0.name == name }) {
      problems.append(
        "line \(themeLine): There is no theme \"\(name.withoutControls)\"."
          + Wording.suggestion(for: name, among: themes.map(\.name), always: true))
      theme = nil
    }
  }

  private enum Section {
    case settings, unknown
    case keys(Tab?)
    case theme(Int)
  }

  private mutating func section(named words: [String]) throws -> Section {
    switch (words.first, words.count) {
    case ("settings", 1): return .settings
    case ("keys", 1...2):
      return .keys(try words[safe: 1].map { try Arguments.choice($0, "[keys TAB]") })
    case ("theme", 2):
      if !themes.contains(where: { $0.name == words[1] }) {
        themes.append(Theme(name: words[1], colours: Theme.standard.colours))
      }
      return .theme(themes.firstIndex { $0.name == words[1] } ?? 0)
    default:
      let name = words.joined(separator: " ")
      throw Failure.usage(
        "There is no section [\(name)]."
          + Wording.suggestion(for: name, among: ["settings", "keys", "theme NAME"], always: true))
    }
  }

  private mutating func read(_ line: String, in section: Section) throws {
    // The search starts after the first character, which may be the "=" key itself.
    guard let equals = line.dropFirst().firstIndex(of: "=") else {
      let word = String(line.prefix { !$0.isWhitespace })
      throw Failure.usage(
        "Expected \"name = value\"." + Wording.suggestion(for: word, among: Setting.all.map(\.name))
      )
    }
    let name = line[..<equals].trimmed
    var value = line[equals...].dropFirst().trimmed
    if value.count > 1, let quote = value.first, "\"'".contains(quote),
      value.dropFirst().firstIndex(of: quote) == value.indices.last
    {
      value = value.dropFirst().dropLast().trimmed
    }
    switch section {
    case .unknown: break
    case .settings:
      let plain = name.lowercased().replacing("-", with: "_").replacing(" ", with: "_")
      guard let setting = Setting.all.first(where: { $0.name == plain }) else {
        throw Failure.usage(
          "There is no setting \"\(name)\"."
            + Wording.suggestion(for: plain, among: Setting.all.map(\.name), always: true))
      }
      try setting.apply(&self, value)
      changedSettings.append("\(plain) = \(value.lowercased().withoutControls)")
    case .keys(let tab):
      let key = try Key(named: name)
      if value.lowercased() == "none" { return keymap.bind(key, to: nil, on: tab) }
      let place = Arguments.Place(folder: "/", home: "/")
      let command = try CommandTable.parse(value, place: place)
      let plain = value.lowercased().split(whereSeparator: \.isWhitespace).joined(separator: " ")
      keymap.bind(
        key, to: (try? CommandTable.parse(plain, place: place)) == command ? plain : value, on: tab)
    case .theme(let index):
      themes[index].colours[try Arguments.choice(name, "A theme") as Theme.Part] = try Colour(
        named: value)
    }
  }

  /// A comment starts a line, or follows a value with a space on both sides of its `#`.
  private static func withoutComment(_ line: String) -> String {
    if line.hasPrefix("#") { return "" }
    return line.replacing("\t", with: " ").firstRange(of: " # ").map {
      line[..<$0.lowerBound].trimmed
    } ?? line
  }
}
