import SegueCore

/// Help, the man page and the reference page, all made from the command table.
enum Manual {
  private static let summary: String = "a terminal music player for the music you own"
  private static let opening: String =
    "Open the player, or attach to the running one, and play what is named"
  private static let conventions: String = """
    Options go anywhere before --. With --json, any command prints one JSON value.
    The exit status is 0, 1 for a failure, or 2 for a wrong call.
    """

  private static func groups(_ specs: [CommandSpec]) -> [(name: String, specs: [CommandSpec])] {
    CommandSpec.Group.allCases.map { group in (group.rawValue, specs.filter { $0.group == group }) }
      .filter {
        !$1.isEmpty
      }
  }

  static func help(_ topic: String?) throws -> String {
    func entry(_ synopsis: String, _ summary: String) -> String {
      "  " + (synopsis.count > 32 ? synopsis + "\n".filled(to: 37) : synopsis.filled(to: 34))
        + summary
    }
    if let topic {
      let specs = CommandTable.commandLine.filter {
        $0.name == topic || $0.name.hasPrefix(topic + " ")
      }
      guard !specs.isEmpty else {
        throw Failure.usage(
          "There is no command \"\(topic)\"."
            + Wording.suggestion(for: topic, among: CommandTable.commandLine.map(\.name)))
      }
      return (["Usage:"] + specs.map { entry("segue " + $0.synopsis, $0.summary) }).joined(
        separator: "\n")
    }
    let sections = groups(CommandTable.commandLine).map {
      ([$0 + ":"] + $1.map { entry($0.synopsis, $0.summary) }).joined(separator: "\n")
    }
    let usage =
      "Usage: segue [PATH|URL…]   \(opening)\n       segue COMMAND [--json]\n       segue --help | --version"
    return
      (["Segue, \(summary).", usage] + sections + [
        conventions + "\nIn the player, ? lists the keys."
      ]).joined(
        separator: "\n\n")
  }

  static func text(of document: ToolCommand.Document) -> String {
    switch document {
    case .man: manPage
    case .reference: reference
    case .bash: Completions.bash
    case .zsh: Completions.zsh
    case .fish: Completions.fish
    }
  }

  private static var manPage: String {
    func roff(_ text: String) -> String {
      "\\&"
        + text.replacing("\\", with: "\\e").replacing("-", with: "\\-").replacing("…", with: "...")
    }
    func item(_ term: String, _ text: String) -> [String] {
      [".TP", "\\fB\(roff(term))\\fR", roff(text) + "."]
    }
    var lines = [
      ".TH SEGUE 1 \"\" \"Segue \(segueVersion)\"", ".SH NAME", "segue \\- \(summary)",
      ".SH SYNOPSIS",
    ]
    lines +=
      item("segue [PATH|URL…]", opening)
      + item("segue COMMAND [--json]", "Carry out a command; none needs a terminal")
    lines += [".PP"] + conventions.lines.map(roff) + [".SH COMMANDS"]
    for (name, specs) in groups(CommandTable.commandLine) {
      lines += [".SS \(name)"] + specs.flatMap { item($0.synopsis, $0.summary) }
    }
    lines +=
      [".SH KEYS"]
      + Keymap.standard.rows.flatMap {
        item($0.keys, $0.summary + ($0.tab.map { ", on \($0.title)" } ?? ""))
      }
    let files = [
      ("~/.config/segue/config", "Settings; \"segue config\" prints a commented default"),
      ("~/.local/share/segue", "The library, its backups and offline copies"),
      ("~/.cache/segue", "Cached streams and covers"),
      ("~/.local/state/segue/log", "The player's log"),
    ]
    lines +=
      [".SH FILES"] + files.flatMap(item) + [
        ".SH ENVIRONMENT", "The XDG folder variables, PULSE_SERVER and NO_COLOR are honoured.",
      ]
    return lines.joined(separator: "\n")
  }

  private static var reference: String {
    func code(_ text: String) -> String { "`\(text.replacing("|", with: "\\|"))`" }
    var lines = [
      "# Keys and commands", "", "`make docs` writes this page from the command table.", "",
      "## Keys", "",
      "The [config file](config.md) can bind any key to any command. Ctrl-Z suspends and Ctrl-L redraws.",
      "",
      "| Keys | Does | Where | Command |", "|---|---|---|---|",
    ]
    lines += Keymap.standard.rows.map {
      "| \($0.keys.split(separator: " ").map { code(String($0)) }.joined(separator: " ")) | \($0.summary) | \($0.tab?.title ?? "") | \(code($0.line)) |"
    }
    lines += [
      "", "## Commands", "",
      "Each works after `segue` in a shell and, unless it prints text, on the `:` line. Those under Screen work only there.",
      conventions,
    ]
    for (name, specs) in groups(CommandTable.all) {
      lines +=
        ["", "### \(name)", "", "| Command | Does |", "|---|---|"]
        + specs.map { "| \(code($0.synopsis)) | \($0.summary) |" }
    }
    return lines.joined(separator: "\n")
  }
}
