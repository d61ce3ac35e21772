/// The commands under "Stations", and below them how each reads its arguments.
enum StationRows {
  private typealias Row = CommandRow

  static let all: [CommandRow] = [
    Row("station add", "[NAME] URL", "Add a radio station; by default under its own name", add),
    Row("station import", "FILE", "Add the stations in a playlist, which may be a URL", importFile),
    Row("station play", "NAME", "Play a station", play),
    Row("station rename", "NAME NEW", "Rename a station", rename),
    Row("station remove", "NAME", "Remove a station", remove),
  ]

  private static func add(_ arguments: inout Arguments) throws -> Command {
    guard let typed = arguments.words.popLast() else { throw Failure.usage("The URL is missing") }
    return .station(try StationCommand(adding: typed.text, named: arguments.rest()))
  }

  private static func importFile(_ arguments: inout Arguments) throws -> Command {
    .station(.importFile(try arguments.location("The playlist")))
  }

  private static func play(_ arguments: inout Arguments) throws -> Command {
    .station(.play(try name(in: &arguments)))
  }

  private static func rename(_ arguments: inout Arguments) throws -> Command {
    let old = try arguments.word("The name")
    return .station(.rename(old, to: try arguments.word("The new name")))
  }

  private static func remove(_ arguments: inout Arguments) throws -> Command {
    .station(.remove(try name(in: &arguments)))
  }

  /// It needs no quotes.
  private static func name(in arguments: inout Arguments) throws -> String {
    guard let name = arguments.rest().nonEmpty else { throw Failure.usage("The name is missing") }
    return name
  }
}

extension StationCommand {
  /// From what a listener has typed. The name may be empty.
  package init(adding typed: String, named name: String) throws {
    guard let address = WebAddress(typed.trimmed), !address.host.isEmpty else {
      throw Failure.usage("A station's URL begins with http:// or https://, and names its host")
    }
    guard address.bytes.count <= Limits.playlistEntryBytes else {
      throw Failure.usage("A URL has at most \(Wording.count(Limits.playlistEntryBytes, "byte"))")
    }
    let title: String? = name.tidied == nil ? nil : try Field.title.validated(name)
    self = .add(address, name: title)
  }
}
