import SegueCore

/// Shell completions, made from the command table.
enum Completions {
  /// What can follow the words of a command, the longest commands first so that they are matched first.
  private static var cases: [(name: String, first: [String], options: [String], takesPaths: Bool)] {
    let specs = CommandTable.commandLine
    let names = (specs.map(\.name) + CommandTable.nextWords(after: [], among: specs)).uniqued()
    return (names.filter { $0.contains(" ") } + names.filter { !$0.contains(" ") }).map { name in
      let spec = specs.first { $0.name == name }
      let following = CommandTable.nextWords(
        after: name.split(separator: " ").map(String.init), among: specs)
      return (
        name, following + (spec?.choices ?? []), (spec?.options ?? []) + ["--json", "--help"],
        spec?.takesPaths ?? false
      )
    }
  }

  private static var firstWords: String {
    CommandTable.nextWords(after: [], among: CommandTable.commandLine).joined(separator: " ")
  }

  /// Sets `choices`, `flags` and `files` from `typed`, the words so far. bash and zsh read it alike.
  private static var decision: String {
    let rows = cases.flatMap { name, first, options, takesPaths in
      let rest = "flags='\(options.joined(separator: " "))' files=\(takesPaths ? "yes" : "")"
      return
        (first.isEmpty
        ? [] : ["    '\(name) ') choices='\(first.joined(separator: " "))' \(rest) ;;"]) + [
          "    '\(name) '*) \(rest) ;;"
        ]
    }
    return
      ([
        "  local choices= flags= files=yes", "  case $typed in",
        "    ' ') choices='\(firstWords)' flags='--help --version' ;;",
      ] + rows + ["  esac"]).joined(separator: "\n")
  }

  static var bash: String {
    """
    _segue() {
      local typed="${COMP_WORDS[*]:1:COMP_CWORD-1} " word=${COMP_WORDS[COMP_CWORD]}
    \(decision)
      [[ $word == -* ]] && choices=$flags
      mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
      [[ -n $files ]] && compopt -o default 2>/dev/null
      return 0
    }
    complete -F _segue segue
    """
  }

  static var zsh: String {
    """
    #compdef segue
      local typed="${words[2,CURRENT-1]} "
    \(decision)
      [[ $PREFIX == -* ]] && choices=$flags
      compadd -- ${=choices} || { [[ -n $files ]] && _files }
    """
  }

  static var fish: String {
    let commands = CommandTable.nextWords(after: [], among: CommandTable.commandLine).map { word in
      let summary = CommandTable.commandLine.first { $0.name == word }?.summary.replacing(
        "'", with: "\\'")
      return "complete -c segue -n __fish_use_subcommand -a \(word)"
        + (summary.map { " -d '\($0)'" } ?? "")
    }
    let rows = cases.flatMap { name, first, options, takesPaths in
      let start =
        "complete -c segue -n '"
        + name.split(separator: " ").map { "__fish_seen_subcommand_from \($0)" }.joined(
          separator: "; and ") + "'"
      return (first.isEmpty ? [] : ["\(start) -a '\(first.joined(separator: " "))'"])
        + options.dropLast(2).map { "\(start) -l \($0.dropFirst(2))" }
        + (takesPaths ? ["\(start) -F"] : [])
    }
    return
      ([
        "complete -c segue -l json -l help -l version",
        "complete -c segue -n 'not __fish_use_subcommand' -f",
      ]
      + commands + rows).joined(separator: "\n")
  }
}
