/// The commands under "Sources", and below them how each reads its arguments.
enum SourceRows {
  static let all: [CommandRow] = [
    CommandRow("import", "PATH…", "Add folders as sources, or single files, and import them", add),
    CommandRow("sync", "[PATH]", "Rescan every source, or one", rescan),
    CommandRow("cancel", "Stop importing and copying; what is done is kept", .source(.cancel)),
    CommandRow("source move", "PATH FOLDER", "Point a source at its new place", relocate),
    CommandRow("source remove", "PATH", "Remove a source from the library; files stay", remove),
    CommandRow("clean", "Remove the songs whose files have gone", .source(.cleanUp)),
    CommandRow("demo", "Make and import a short demo album", .source(.demo)),
  ]

  private static func add(_ arguments: inout Arguments) throws -> Command {
    .source(.add(try arguments.paths()))
  }

  private static func rescan(_ arguments: inout Arguments) throws -> Command {
    if arguments.words.isEmpty { return .source(.rescan(nil)) }
    return .source(.rescan(try arguments.path()))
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
