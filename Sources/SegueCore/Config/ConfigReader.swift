/// Reads a config file: `name = value` lines, under `[settings]`, `[keys]`, `[keys TAB]` and
/// `[theme NAME]` headings.
struct ConfigReader {
  private enum Section: Equatable {
    case settings
    /// Nil for the keys of all tabs.
    case keys(Tab?)
    case theme(index: Int)
    /// Its heading was wrong and has been reported, so its settings are passed over.
    case unknown
  }

  private struct Assignment {
    let name: String
    let value: String

    var settingName: String {
      name.lowercased().replacing("-", with: "_").replacing(" ", with: "_")
    }
  }

  private struct KeyChange {
    let key: Key
    /// Nil frees the key.
    let line: String?
    let tab: Tab?
  }

  private var config: Config = Config()
  /// They are made last, since the preset may be chosen further down.
  private var keyChanges: [KeyChange] = []
  private var section: Section = .settings
  /// The line that chose the theme, which may be defined only further down.
  private var themeLine: Int = 0

  static func read(_ text: String) -> Config {
    var reader = ConfigReader()
    for (number, line) in zip(1..., text.lines) {
      do {
        try reader.read(line: withoutComment(line.trimmed), number: number)
      } catch {
        reader.report(Failure(error).message, line: number)
      }
    }
    reader.checkChosenTheme()
    reader.makeKeymap()
    return reader.config
  }

  private mutating func read(line: String, number: Int) throws {
    if line.isEmpty { return }
    if let heading = Self.headingWords(in: line) { return try beginSection(heading) }

    let assignment = try Self.assignment(in: line)
    // People add a setting at the end of the file. No key or colour has a setting's name.
    let isSetting = section != .unknown && Setting.names.contains(assignment.settingName)
    switch isSetting ? .settings : section {
    case .settings:
      let earlierTheme = config.theme
      try applySetting(assignment)
      if config.theme != earlierTheme { themeLine = number }
    case .keys(let tab):
      try bindKey(assignment, on: tab)
    case .theme(let index):
      let part: Theme.Part = try Arguments.choice(assignment.name, "A theme")
      config.themes[index].colours[part] = try Colour(named: assignment.value)
    case .unknown:
      break
    }
  }

  private mutating func report(_ problem: String, line number: Int) {
    config.problems.append("line \(number): \(problem.withoutControls)")
  }
}

// MARK: - What the lines mean

extension ConfigReader {
  private mutating func beginSection(_ words: [String]) throws {
    // It stays so if the heading is wrong.
    section = .unknown
    switch (words.first, words.count) {
    case ("settings", 1):
      section = .settings
    case ("keys", 1):
      section = .keys(nil)
    case ("keys", 2):
      section = .keys(try Arguments.choice(words[1], "[keys TAB]") as Tab)
    case ("theme", 2):
      section = .theme(index: findOrAddTheme(named: words[1]))
    default:
      let name = words.joined(separator: " ")
      let known = ["settings", "keys", "theme NAME"]
      let hint = Wording.suggestion(for: name, among: known, always: true)
      throw Failure.usage("There is no section [\(name)].\(hint)")
    }
  }

  /// A new theme starts with the terminal's own colours.
  private mutating func findOrAddTheme(named name: String) -> Int {
    if let index = config.themes.firstIndex(where: { $0.name == name }) { return index }
    config.themes.append(Theme(name: name, colours: Theme.terminal.colours))
    return config.themes.count - 1
  }

  private mutating func applySetting(_ assignment: Assignment) throws {
    let name = assignment.settingName
    guard let setting = Setting.all.first(where: { $0.name == name }) else {
      let hint = Wording.suggestion(for: name, among: Setting.names, always: true)
      throw Failure.usage("There is no setting \"\(assignment.name)\".\(hint)")
    }
    try setting.apply(&config, assignment.value)
    let shown = setting.isCommand ? "…" : assignment.value.lowercased().withoutControls
    config.changedSettings.append("\(name) = \(shown)")
  }

  private mutating func bindKey(_ assignment: Assignment, on tab: Tab?) throws {
    let key = try Key(named: assignment.name)
    let freesKey = assignment.value.lowercased() == "none"
    let line = freesKey ? nil : try Self.usualSpelling(ofCommand: assignment.value)
    keyChanges.append(KeyChange(key: key, line: line, tab: tab))
  }

  private mutating func makeKeymap() {
    config.keymap = config.keymapPreset.keymap
    for change in keyChanges {
      config.keymap.bind(change.key, to: change.line, on: change.tab)
    }
  }

  /// Help finds a command's key by its line, so "Seek  +5" is kept as "seek +5". A line whose
  /// capitals or spaces matter, as in a playlist's name, is kept as it is.
  private static func usualSpelling(ofCommand line: String) throws -> String {
    let command = try CommandTable.parse(line, resolver: .root)
    let plain = line.lowercased().split(whereSeparator: \.isWhitespace).joined(separator: " ")
    do {
      return try CommandTable.parse(plain, resolver: .root) == command ? plain : line
    } catch {
      return line
    }
  }

  private mutating func checkChosenTheme() {
    let names = config.themes.map(\.name)
    guard let chosen = config.theme, !names.contains(chosen) else { return }
    let hint = Wording.suggestion(for: chosen, among: names, always: true)
    report("There is no theme \"\(chosen)\".\(hint)", line: themeLine)
    config.theme = nil
  }
}

// MARK: - How the lines are spelled

extension ConfigReader {
  /// A comment starts a line, or follows a value with a space on both sides of its `#`.
  private static func withoutComment(_ line: String) -> String {
    if line.hasPrefix("#") { return "" }
    guard let mark = line.replacing("\t", with: " ").firstRange(of: " # ") else { return line }
    return line[..<mark.lowerBound].trimmed
  }

  /// Nil for a line that is no heading.
  private static func headingWords(in line: String) -> [String]? {
    let isInBrackets = line.hasPrefix("[") && line.hasSuffix("]")
    // "[" is also the name of a key.
    guard isInBrackets, !line.contains("=") else { return nil }
    let heading = line.dropFirst().dropLast().lowercased()
    return heading.split(whereSeparator: \.isWhitespace).map(String.init)
  }

  private static func assignment(in line: String) throws -> Assignment {
    // The search starts after the first character, which may be the "=" key itself.
    guard let equals = line.dropFirst().firstIndex(of: "=") else {
      let firstWord = String(line.prefix { !$0.isWhitespace })
      let hint = Wording.suggestion(for: firstWord, among: Setting.names)
      throw Failure.usage("Expected \"name = value\".\(hint)")
    }
    let value = line[equals...].dropFirst().trimmed
    return Assignment(name: line[..<equals].trimmed, value: unquoted(value))
  }

  /// Takes off one pair of quotes, if it encloses the whole value.
  private static func unquoted(_ value: String) -> String {
    guard let quote = value.first, quote == "\"" || quote == "'" else { return value }
    let closingQuote = value.dropFirst().firstIndex(of: quote)
    guard closingQuote == value.indices.last else { return value }
    return value.dropFirst().dropLast().trimmed
  }
}
