/// The commands under "General", and below them how each reads its arguments.
enum GeneralRows {
  private typealias Row = CommandRow

  static let all: [CommandRow] = [
    Row("undo", "Undo the last edit", .undo),
    Row("redo", "Redo what was undone", .redo),
    Row("quit", "Quit the player", .quit),
    Row("config", "[check]", "Print a commented default config, or check yours", config),
    Row("cache", "Show the stream cache", .tool(.cache(clear: false))),
    Row("cache clear", "Empty the stream cache", .tool(.cache(clear: true))),
    Row("doctor", "Check the set-up and say how to mend it", .tool(.doctor)),
    Row(
      "restore", "[BACKUP] [--fresh]",
      "Set the library aside and take the newest good backup, or start anew",
      restore),
    Row("generate", documents, "Print the man page, completions or reference page", generate),
    Row("help", "[COMMAND]", "Show help", help),
  ]

  private static let documents: String =
    ToolCommand.Document.allCases.map(\.rawValue).joined(separator: "|")

  private static func config(_ arguments: inout Arguments) -> Command {
    let checks = arguments.words.first == "check"
    if checks { arguments.words.removeFirst() }
    return .tool(.config(check: checks))
  }

  private static func restore(_ arguments: inout Arguments) throws -> Command {
    if try arguments.flag("fresh") { return .tool(.startAfresh) }
    return .tool(.restore(try arguments.optionalPath()))
  }

  private static func generate(_ arguments: inout Arguments) throws -> Command {
    let document = try arguments.word("The document")
    return .tool(.generate(try Arguments.choice(document, "generate")))
  }

  private static func help(_ arguments: inout Arguments) -> Command {
    .tool(.help(arguments.rest().nonEmpty))
  }
}
