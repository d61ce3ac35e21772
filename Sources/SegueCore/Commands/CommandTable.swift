/// The one table behind the keys, the `:` line, help, the command line, shell completion and the
/// reference page. A new command is a row in one of the files in `Rows`.
package enum CommandTable {
  package static let all: [CommandSpec] = CommandSpec.Group.allCases.flatMap { group in
    rows(of: group).map { $0.spec(in: group) }
  }

  /// The commands that work from a shell.
  package static var commandLine: [CommandSpec] { all.filter { $0.group != .screen } }

  /// The words that a command from a shell can begin with.
  package static var commandLineWords: [String] { nextWords(after: [], among: commandLine) }

  /// The words that can follow `words` in the name of a command.
  package static func nextWords(
    after words: [String], among specs: [CommandSpec] = all
  ) -> [String] {
    let names = specs.map(\.nameWords).filter { $0.starts(with: words) }
    return names.compactMap { $0[safe: words.count] }.uniqued()
  }

  /// The command that `words` begin with. "cache clear" wins over "cache".
  package static func spec(for words: [String], among specs: [CommandSpec] = all) -> CommandSpec? {
    func spec(namedByFirst count: Int) -> CommandSpec? {
      let name = words.prefix(count).joined(separator: " ").lowercased()
      return specs.first { $0.name == name }
    }
    return spec(namedByFirst: 2) ?? spec(namedByFirst: 1)
  }

  private static func rows(of group: CommandSpec.Group) -> [CommandRow] {
    switch group {
    case .playback: PlaybackRows.all
    case .queue: QueueRows.all
    case .mixes: MixRows.all
    case .library: LibraryRows.all
    case .playlists: PlaylistRows.all
    case .stations: StationRows.all
    case .sources: SourceRows.all
    case .scrobbling: ScrobbleRows.all
    case .general: GeneralRows.all
    case .screen: ScreenRows.all
    }
  }
}
