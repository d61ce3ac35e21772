import SegueCore

/// docs/commands.md.
enum ReferencePage {
  static var text: String {
    """
    # Keys and commands

    `make docs` writes this page from the command table.

    ## Keys

    The [config file](config.md) can bind any key to any command. \
    Ctrl-Z suspends and Ctrl-L redraws.

    | Keys | Does | Where | Command |
    |---|---|---|---|
    \(Keymap.standard.rows.map(keyRow).joined(separator: "\n"))

    ## Commands

    Each works after `segue` in a shell, and nearly all on the `:` line too. \
    Those under Screen work only there.
    \(Manual.conventions)

    \(Manual.sections(of: CommandTable.all).map(commandTable).joined(separator: "\n\n"))
    """
  }

  private static func keyRow(_ row: Keymap.Row) -> String {
    let keys = row.keyLabels.map(code).joined(separator: " ")
    return "| \(keys) | \(row.summary) | \(row.tab?.title ?? "") | \(code(row.line)) |"
  }

  private static func commandTable(_ section: Manual.Section) -> String {
    let rows = section.specs.map { "| \(code($0.synopsis)) | \($0.summary) |" }
    return """
      ### \(section.heading)

      | Command | Does |
      |---|---|
      \(rows.joined(separator: "\n"))
      """
  }

  /// Code in a table's cell, where a bare `|` would end the cell.
  private static func code(_ text: String) -> String { "`\(text.replacing("|", with: "\\|"))`" }
}
