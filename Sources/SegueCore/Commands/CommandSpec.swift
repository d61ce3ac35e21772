/// One row of the command table: all that help, completion, key bindings and the parser know of a command.
package struct CommandSpec: Sendable {
  package enum Group: String, CaseIterable, Sendable {
    case playback = "Playback"
    case queue = "Queue"
    case library = "Library"
    case playlists = "Playlists"
    case sources = "Sources"
    case general = "General"
    case screen = "Screen"
  }

  /// One word, or two as in "queue move".
  package let name: String
  /// The arguments in the manual's notation, from which completion also learns options, choices and paths.
  package let usage: String
  package let summary: String
  let parse: @Sendable (inout Arguments) throws -> Command
  package fileprivate(set) var group: Group = .general

  init(
    _ name: String, _ usage: String, _ summary: String,
    parse: @escaping @Sendable (inout Arguments) throws -> Command
  ) {
    self.name = name
    self.usage = usage
    self.summary = summary
    self.parse = parse
  }

  init(_ name: String, _ summary: String, _ command: Command) {
    self.init(name, "", summary) { _ in command }
  }

  init(_ command: ScreenCommand, _ summary: String, usage: String = "") {
    self.init(command.rawValue, usage, summary) {
      .screen(command, argument: usage.isEmpty ? "" : $0.rest())
    }
  }

  package var synopsis: String { usage.isEmpty ? name : "\(name) \(usage)" }
  private var usageWords: [Substring] { usage.split { " []…".contains($0) } }
  package var options: [String] { usageWords.filter { $0.hasPrefix("--") }.map(String.init) }
  package var takesPaths: Bool {
    usageWords.contains { $0.hasPrefix("PATH") || $0.hasPrefix("FILE") || $0 == "FOLDER" }
  }

  /// The fixed words that its first argument can be.
  package var choices: [String] {
    (usageWords.first ?? "").split(separator: "|").filter { $0.first?.isLowercase == true }.map(
      String.init)
  }
}

/// A parsed call.
package struct Invocation: Equatable, Sendable {
  package var command: Command
  package var wantsJSON: Bool
}

/// The one table behind the keys, the `:` line, help, the command line, shell completion and the reference page.
package enum CommandTable {
  package static let all: [CommandSpec] = [
    (CommandSpec.Group.playback, playback), (.queue, queue), (.library, library),
    (.playlists, playlists),
    (.sources, sources), (.general, general), (.screen, screen),
  ].flatMap { group, specs in
    specs.map { spec in
      var grouped = spec
      grouped.group = group
      return grouped
    }
  }

  /// The commands that work from a shell.
  package static var commandLine: [CommandSpec] { all.filter { $0.group != .screen } }

  /// The words that can follow `words` in the name of a command.
  package static func nextWords(after words: [String], among specs: [CommandSpec] = all) -> [String]
  {
    let names = specs.map { $0.name.split(separator: " ").map(String.init) }
    return names.filter { $0.starts(with: words) }.compactMap { $0[safe: words.count] }.uniqued()
  }

  /// The command that `words` begin with.
  package static func spec(for words: [String], among specs: [CommandSpec] = all) -> CommandSpec? {
    let names = [2, 1].map { words.prefix($0).joined(separator: " ").lowercased() }
    return specs.first { $0.name == names[0] } ?? specs.first { $0.name == names[1] }
  }

  package static func parse(_ line: String, place: Arguments.Place) throws -> Command {
    try parse(Arguments.split(line), place: place).command
  }

  package static func parse(
    _ words: [FilePath], place: Arguments.Place, among specs: [CommandSpec] = all
  ) throws
    -> Invocation
  {
    var arguments = try Arguments(words, place: place)
    let wantsJSON = arguments.flag("json")
    let leading = arguments.words.prefix(2).map(\.text)
    if arguments.flag("help") {
      return Invocation(command: .tool(.help(leading.first)), wantsJSON: wantsJSON)
    }
    if arguments.flag("version") {
      return Invocation(command: .tool(.version), wantsJSON: wantsJSON)
    }
    guard let spec = spec(for: leading, among: specs) else {
      throw unknown(leading, options: arguments.options, specs)
    }
    arguments.words.removeFirst(spec.name.split(separator: " ").count)
    do {
      if let option = arguments.options.first(where: { !spec.options.contains("--" + $0.name) }) {
        let known = spec.options + ["--json"]
        throw Failure.usage(
          "There is no option --\(option.name)."
            + Wording.suggestion(for: "--" + option.name, among: known))
      }
      let command = try spec.parse(&arguments)
      if let extra = arguments.words.first {
        throw Failure.usage("\"\(extra)\" is one argument too many")
      }
      return Invocation(command: command, wantsJSON: wantsJSON)
    } catch {
      let message = Failure(error).message
      throw Failure.usage(
        "\(message)\(message.last?.isPunctuation == true && message.last != "\"" ? "" : ".") Usage: \(spec.synopsis)"
      )
    }
  }

  /// The words of a call that are not options, and whether it has any option but `--cache`.
  package static func plainWords(_ words: [FilePath], place: Arguments.Place) throws -> (
    words: [FilePath], hasOtherOptions: Bool
  ) {
    var arguments = try Arguments(words, place: place)
    _ = try arguments.value("cache").map { try Arguments.choice($0, "--cache") as CacheMode }
    return (arguments.words, !arguments.options.isEmpty)
  }

  private static func unknown(
    _ words: [String], options: [(name: String, value: FilePath)], _ specs: [CommandSpec]
  )
    -> Failure
  {
    guard let first = words.first else {
      let stray = options.first { $0.name != "cache" }
      return .usage(
        stray.map { "There is no option --\($0.name) without a command" } ?? "A command is missing")
    }
    let following = nextWords(after: [first.lowercased()], among: specs)
    if !following.isEmpty {
      let hint = words.count > 1 ? Wording.suggestion(for: words[1], among: following) : ""
      return .usage(
        "\"\(first)\" is followed by one of \(following.joined(separator: ", ")).\(hint)")
    }
    if spec(for: words) != nil {
      return .usage("\"\(first)\" works only on the screen, from a key or the : line")
    }
    let hint = Wording.suggestion(
      for: otherPlayersNames[first] ?? first, among: nextWords(after: [], among: specs))
    return .usage("There is no command \"\(FilePath(first))\".\(hint)")
  }

  /// What cmus and mpc call some commands.
  private static let otherPlayersNames: [String: String] = [
    "add": "enqueue", "ls": "list", "update": "sync", "random": "shuffle", "current": "status",
    "exit": "quit",
  ]
}
