/// One row of the command table: all that help, completion, key bindings and the parser know of a
/// command.
package struct CommandSpec: Sendable {
  /// The headings of the help, in their order.
  package enum Group: String, CaseIterable, Sendable {
    case playback = "Playback"
    case queue = "Queue"
    case mixes = "Mixes"
    case library = "Library"
    case playlists = "Playlists"
    case stations = "Stations"
    case sources = "Sources"
    case scrobbling = "Scrobbling"
    case general = "General"
    case screen = "Screen"
  }

  /// Makes the command from what follows its name.
  typealias Parser = @Sendable (inout Arguments) throws -> Command

  /// One word, or two as in "queue move".
  package let name: String
  /// The arguments in the manual's notation, from which completion and the parser also learn the
  /// options, the choices and whether there are paths.
  package let usage: String
  package let summary: String
  package let group: Group
  let parse: Parser

  package var synopsis: String { usage.isEmpty ? name : "\(name) \(usage)" }

  package var nameWords: [String] { name.split(separator: " ").map(String.init) }

  /// Its own options, with their dashes.
  package var options: [String] {
    usageWords.filter { $0.hasPrefix("--") } + (takesSongs ? ["--search", "--id"] : [])
  }

  package var takesPaths: Bool {
    takesSongs
      || usageWords.contains { $0.hasPrefix("PATH") || $0.hasPrefix("FILE") || $0 == "FOLDER" }
  }

  private var takesSongs: Bool { usageWords.contains("SONGS") }

  /// The fixed words that its first argument can be. Those in capitals are placeholders.
  package var choices: [String] {
    guard let first = usageWords.first else { return [] }
    let alternatives = first.split(separator: "|").map(String.init)
    return alternatives.filter { $0.first?.isLowercase == true }
  }

  private var usageWords: [String] { usage.split { " []…".contains($0) }.map(String.init) }
}

/// A command as the files in `Rows` write it down: name, usage, summary and parser.
struct CommandRow: Sendable {
  private let name: String
  private let usage: String
  private let summary: String
  private let parse: CommandSpec.Parser

  init(_ name: String, _ usage: String, _ summary: String, _ parse: @escaping CommandSpec.Parser) {
    self.name = name
    self.usage = usage
    self.summary = summary
    self.parse = parse
  }

  /// A command without arguments.
  init(_ name: String, _ summary: String, _ command: Command) {
    self.init(name, "", summary) { _ in command }
  }

  /// A command of the screen's, which reads its argument itself.
  init(_ command: ScreenCommand, _ summary: String, usage: String = "") {
    self.init(command.rawValue, usage, summary) { arguments in
      .screen(command, argument: usage.isEmpty ? "" : arguments.rest())
    }
  }

  func spec(in group: CommandSpec.Group) -> CommandSpec {
    CommandSpec(name: name, usage: usage, summary: summary, group: group, parse: parse)
  }
}
