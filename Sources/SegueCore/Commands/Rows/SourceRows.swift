/// The commands under "Sources", and below them how each reads its arguments.
enum SourceRows {
  private typealias Row = CommandRow

  static let all: [CommandRow] = [
    Row("import", "PATH…", "Add folders as sources, or files or playlists, and import them", add),
    Row(
      "server add", "URL [--user NAME]", "Add a Subsonic server; asks for its password", addServer),
    Row(
      "migrate", "cmus|mpd|rhythmbox|strawberry|itunes [PATH] [--dry-run]",
      "Bring over another player's folders, playlists, plays and ratings", moveIn),
    Row("sync", "[PATH] [--full]", "Rescan every source, or one", rescan),
    Row("cancel", "Stop imports and other long work; what is done is kept", .source(.cancel)),
    Row("source move", "PATH FOLDER", "Point a source at its new place", relocate),
    Row("source remove", "PATH", "Remove a source from the library; files stay", remove),
    Row("clean", "Remove the songs whose files have gone", .source(.cleanUp)),
    Row("demo", "Make and import a short demo album", .source(.demo)),
  ]

  private static func add(_ arguments: inout Arguments) throws -> Command {
    .source(.add(try arguments.paths()))
  }

  private static func rescan(_ arguments: inout Arguments) throws -> Command {
    let inFull = try arguments.flag("full")
    return .source(.rescan(try arguments.optionalPath(), inFull: inFull))
  }

  private static func addServer(_ arguments: inout Arguments) throws -> Command {
    let server = try Server(typed: arguments.word("The address"), user: arguments.value("user"))
    // The usual complaint about a word too many would repeat it.
    guard arguments.words.isEmpty else {
      throw Failure.usage("Leave the password out of the command. Segue asks for it")
    }
    return .source(.addServer(server))
  }

  private static func moveIn(_ arguments: inout Arguments) throws -> Command {
    let player: OtherPlayer = try Arguments.choice(arguments.word("The player"), "migrate")
    let path = try arguments.optionalPath()
    return .moveIn(Move(from: player, at: path, isDryRun: try arguments.flag("dry-run")))
  }

  private static func relocate(_ arguments: inout Arguments) throws -> Command {
    let source = try arguments.path("The source")
    let destination = try arguments.path("The new place")
    return .source(.relocate(source, to: destination))
  }

  private static func remove(_ arguments: inout Arguments) throws -> Command {
    .source(.remove(try arguments.path("The source")))
  }
}
