import SegueCore

/// What `segue help` prints.
enum Help {
  /// The column at which summaries start.
  private static let summaryColumn: Int = 36
  /// The room before a synopsis, and the least room after it.
  private static let gap: String = "  "

  static var overview: String {
    let usage = """
      Usage: segue [PATH|URL…]   \(Manual.opening)
             segue COMMAND [--json]
             segue --help | --version
      """
    var paragraphs = ["Segue, \(Manual.tagline).", usage]
    for section in Manual.sections(of: CommandTable.commandLine) {
      let entries = section.specs.map { entry($0.synopsis, $0.summary) }
      paragraphs.append(list(section.heading, entries))
    }
    paragraphs.append(Manual.conventions + "\nIn the player, ? lists the keys.")
    return paragraphs.joined(separator: "\n\n")
  }

  /// The usage of one command, or of all that begin with a word.
  static func usage(of topic: String) throws -> String {
    let all = CommandTable.commandLine
    let specs = all.filter { $0.name == topic || $0.name.hasPrefix(topic + " ") }
    if specs.isEmpty, let spec = CommandTable.spec(for: [topic]) {
      return list("On the screen only", [entry(":" + spec.synopsis, spec.summary)])
    }
    guard !specs.isEmpty else {
      let hint = Wording.suggestion(for: topic, among: all.map(\.name))
      throw Failure.usage("There is no command \"\(topic)\".\(hint)")
    }
    return list("Usage", specs.map { entry("segue " + $0.synopsis, $0.summary) })
  }

  private static func list(_ heading: String, _ entries: [String]) -> String {
    "\(heading):\n" + entries.joined(separator: "\n")
  }

  /// A long synopsis pushes its summary to the next line.
  private static func entry(_ synopsis: String, _ summary: String) -> String {
    let start = gap + synopsis
    if start.count + gap.count <= summaryColumn { return start.filled(to: summaryColumn) + summary }
    return start + "\n" + String(repeating: " ", count: summaryColumn) + summary
  }
}
