/// A parsed call.
package struct Invocation: Equatable, Sendable {
  package var command: Command
  package var wantsJSON: Bool
}

extension CommandTable {
  /// Reads a line from the `:` prompt or a key binding.
  package static func parse(_ line: String, resolver: PathResolver) throws -> Command {
    try parse(words: CommandWord.split(line), resolver: resolver).command
  }

  /// Reads words that a shell has split. Every failure is of the kind `usage`.
  package static func parse(
    words: [CommandWord], resolver: PathResolver, among specs: [CommandSpec] = all
  ) throws -> Invocation {
    var arguments = try Arguments(words, resolver: resolver)
    let wantsJSON = try arguments.flag("json")
    return Invocation(command: try command(from: &arguments, among: specs), wantsJSON: wantsJSON)
  }

  private static func command(
    from arguments: inout Arguments, among specs: [CommandSpec]
  ) throws -> Command {
    let leadingWords = arguments.words.prefix(2).map(\.text)
    if try arguments.flag("help") { return .tool(.help(leadingWords.first)) }
    if try arguments.flag("version") { return .tool(.version) }

    guard !leadingWords.isEmpty else { throw missingCommand(options: arguments.options) }
    guard let spec = spec(for: leadingWords, among: specs) else {
      throw unknownCommand(leadingWords, among: specs)
    }
    arguments.words.removeFirst(spec.nameWords.count)
    do {
      return try spec.command(usingUp: &arguments)
    } catch {
      throw spec.addingUsage(to: Failure(error))
    }
  }
}

extension CommandSpec {
  fileprivate func command(usingUp arguments: inout Arguments) throws -> Command {
    for option in arguments.options {
      let spelling = "--" + option.name
      guard options.contains(spelling) else {
        let hint = Wording.suggestion(for: spelling, among: options + ["--json"])
        throw Failure.usage("There is no option \(spelling).\(hint)")
      }
    }
    let command = try parse(&arguments)
    if let extra = arguments.words.first {
      throw Failure.usage("\"\(extra)\" is one argument too many")
    }
    return command
  }

  fileprivate func addingUsage(to failure: Failure) -> Failure {
    let last = failure.message.last
    let isEnded = last?.isPunctuation == true && last != "\""
    let sentence = isEnded ? failure.message : failure.message + "."
    return .usage("\(sentence) Usage: \(synopsis)")
  }
}

// MARK: - When no row fits

extension CommandTable {
  /// What cmus and mpc call some commands.
  private static let otherPlayersNames: [String: String] = [
    "add": "enqueue",
    "current": "status",
    "exit": "quit",
    "ls": "list",
    "random": "shuffle",
    "update": "sync",
  ]

  private static func missingCommand(options: [Arguments.Option]) -> Failure {
    // `--cache` alone is in order: it also goes with opening the screen.
    guard let stray = options.first(where: { $0.name != "cache" }) else {
      return .usage("A command is missing")
    }
    return .usage("There is no option --\(stray.name) without a command")
  }

  private static func unknownCommand(_ words: [String], among specs: [CommandSpec]) -> Failure {
    let first = words[0]
    let secondWords = nextWords(after: [first.lowercased()], among: specs)
    if !secondWords.isEmpty {
      let list = secondWords.joined(separator: ", ")
      let hint = words.count > 1 ? Wording.suggestion(for: words[1], among: secondWords) : ""
      return .usage("\"\(first)\" is followed by one of \(list).\(hint)")
    }
    if spec(for: words, among: all) != nil {
      return .usage("\"\(first)\" works only on the screen, from a key or the : line")
    }
    let meant = otherPlayersNames[first] ?? first
    let hint = Wording.suggestion(for: meant, among: nextWords(after: [], among: specs))
    return .usage("There is no command \"\(CommandWord(first))\".\(hint)")
  }
}
