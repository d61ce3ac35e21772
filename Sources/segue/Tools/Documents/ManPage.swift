import SegueCore

/// The man page, in roff.
enum ManPage {
  static var text: String {
    #"""
    .TH SEGUE 1 "" "Segue \#(segueVersion)"
    .SH NAME
    segue \- \#(Manual.tagline)
    .SH SYNOPSIS
    \#(item("segue [PATH|URL…]", Manual.opening))
    \#(item("segue COMMAND [--json]", "Carry out a command; none needs a terminal"))
    .PP
    \#(Manual.conventions.lines.map(escaped).joined(separator: "\n"))
    .SH COMMANDS
    \#(commands)
    .SH KEYS
    \#(keys)
    .SH FILES
    \#(item("~/.config/segue/config", "Settings; \"segue config\" prints a commented default"))
    \#(item("~/.local/share/segue", "The library, its backups and offline copies"))
    \#(item("~/.cache/segue", "Cached streams and covers"))
    \#(item("~/.local/state/segue/log", "The player's log"))
    .SH ENVIRONMENT
    The XDG folder variables, PULSE_SERVER and NO_COLOR are honoured.
    """#
  }

  private static var commands: String {
    var parts: [String] = []
    for section in Manual.sections(of: CommandTable.commandLine) {
      parts.append(".SS \(section.heading)")
      parts += section.specs.map { item($0.synopsis, $0.summary) }
    }
    return parts.joined(separator: "\n")
  }

  private static var keys: String {
    let items = Keymap.standard.rows.map { row in
      guard let tab = row.tab else { return item(row.keys, row.summary) }
      return item(row.keys, "\(row.summary), on \(tab.title)")
    }
    return items.joined(separator: "\n")
  }

  /// A term in bold, with a sentence indented below it.
  private static func item(_ term: String, _ sentence: String) -> String {
    #"""
    .TP
    \fB\#(escaped(term))\fR
    \#(escaped(sentence)).
    """#
  }

  /// The `\&` in front keeps a leading dot or apostrophe from being taken for a request.
  private static func escaped(_ text: String) -> String {
    var plain = text.replacing(#"\"#, with: #"\e"#)
    plain.replace("-", with: #"\-"#)
    plain.replace("…", with: "...")
    return #"\&"# + plain
  }
}
