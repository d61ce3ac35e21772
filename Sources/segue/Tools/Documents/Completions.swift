import SegueCore

/// Shell completions, made from the command table.
enum Completions {
  /// What can follow a command's name, or the first word of one.
  private struct Context {
    let words: [String]
    /// The fixed words that can come next.
    let choices: [String]
    /// Its own options, with their dashes.
    let options: [String]
    let takesPaths: Bool

    init(name: String) {
      let specs = CommandTable.commandLine
      let spec = specs.first { $0.name == name }
      words = name.split(separator: " ").map(String.init)
      choices = CommandTable.nextWords(after: words, among: specs) + (spec?.choices ?? [])
      options = spec?.options ?? []
      takesPaths = spec?.takesPaths ?? false
    }
  }

  /// Those of two words come first, so that they are matched first.
  private static var contexts: [Context] {
    let names = CommandTable.commandLine.map(\.name) + CommandTable.commandLineWords
    let all = names.uniqued().map(Context.init)
    return all.filter { $0.words.count > 1 } + all.filter { $0.words.count == 1 }
  }

  private static func spaced(_ words: [String]) -> String { words.joined(separator: " ") }
}

// MARK: - bash and zsh

extension Completions {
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

  /// Sets `choices`, `flags` and `files` from `typed`, the words so far. Both shells read it alike.
  private static var decision: String {
    """
      local choices= flags= files=yes
      case $typed in
        ' ') choices='\(spaced(CommandTable.commandLineWords))' flags='--help --version' ;;
    \(contexts.flatMap(branches).joined(separator: "\n"))
      esac
    """
  }

  /// One for the word just after the name, if there are choices for it, and one for any later word.
  private static func branches(for context: Context) -> [String] {
    let name = spaced(context.words)
    let flags = spaced(context.options + ["--json", "--help"])
    let settings = "flags='\(flags)' files=\(context.takesPaths ? "yes" : "")"
    let laterWord = "    '\(name) '*) \(settings) ;;"
    if context.choices.isEmpty { return [laterWord] }
    return ["    '\(name) ') choices='\(spaced(context.choices))' \(settings) ;;", laterWord]
  }
}

// MARK: - fish

extension Completions {
  static var fish: String {
    """
    complete -c segue -l json -l help -l version
    complete -c segue -n 'not __fish_use_subcommand' -f
    \(CommandTable.commandLineWords.map(fishRule).joined(separator: "\n"))
    \(contexts.flatMap(fishRules).joined(separator: "\n"))
    """
  }

  private static func fishRule(forFirstWord word: String) -> String {
    let rule = "complete -c segue -n __fish_use_subcommand -a \(word)"
    guard let spec = CommandTable.commandLine.first(where: { $0.name == word }) else { return rule }
    let summary = spec.summary.replacing("'", with: "\\'")
    return "\(rule) -d '\(summary)'"
  }

  private static func fishRules(for context: Context) -> [String] {
    let conditions = context.words.map { "__fish_seen_subcommand_from \($0)" }
    let start = "complete -c segue -n '\(conditions.joined(separator: "; and "))'"
    var rules: [String] = []
    if !context.choices.isEmpty { rules.append("\(start) -a '\(spaced(context.choices))'") }
    rules += context.options.map { "\(start) -l \($0.trimmingPrefix("--"))" }
    if context.takesPaths { rules.append("\(start) -F") }
    return rules
  }
}
