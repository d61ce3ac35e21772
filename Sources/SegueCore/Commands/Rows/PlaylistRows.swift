/// The commands under "Playlists", and below them how each reads its arguments.
enum PlaylistRows {
  private typealias Row = CommandRow

  static let all: [CommandRow] = [
    Row("playlist create", createUsage, "Make a playlist; with --search, a smart one", create),
    Row("playlist show", "NAME", "List its songs", show),
    Row("playlist play", "NAME [--wait]", "Play it", play),
    Row("playlist add", "NAME SONGS", "Add songs to it", add),
    Row("playlist remove", "NAME N", "Remove an entry from it", remove),
    Row("playlist move", "NAME FROM TO", "Move an entry in it", move),
    Row("playlist rename", "OLD NEW", "Rename it", rename),
    Row("playlist duplicate", "NAME [NEW]", "Copy it", duplicate),
    Row("playlist delete", "NAME", "Delete it", delete),
    Row("playlist import", importUsage, "Read M3U, PLS, XSPF, WPL or plain lists", importFiles),
    Row("playlist export", exportUsage, "Write M3U8, with absolute paths by default", export),
  ]

  private static let createUsage: String = "NAME [--search QUERY]"
  private static let importUsage: String = "FILE… [--name NAME]"
  private static let exportUsage: String = "NAME FILE [--relative] [--absolute]"

  private static func create(_ arguments: inout Arguments) throws -> Command {
    let name = try arguments.word("The name")
    return .playlist(.create(name, search: arguments.value("search")))
  }

  private static func show(_ arguments: inout Arguments) throws -> Command {
    .report(.playlist(try arguments.word("The name")))
  }

  private static func play(_ arguments: inout Arguments) throws -> Command {
    let playlist = try arguments.playlist()
    return .playlist(.play(playlist, wait: try arguments.flag("wait")))
  }

  private static func add(_ arguments: inout Arguments) throws -> Command {
    let playlist = try arguments.playlist()
    return .playlist(.add(playlist, try arguments.selection()))
  }

  private static func remove(_ arguments: inout Arguments) throws -> Command {
    let playlist = try arguments.playlist()
    return .playlist(.remove(playlist, .position(try arguments.position())))
  }

  private static func move(_ arguments: inout Arguments) throws -> Command {
    let playlist = try arguments.playlist()
    let origin = try arguments.position()
    let destination = try arguments.position()
    return .playlist(.move(playlist, .position(origin), to: destination))
  }

  private static func rename(_ arguments: inout Arguments) throws -> Command {
    let playlist = try arguments.playlist()
    return .playlist(.rename(playlist, to: try arguments.word("The new name")))
  }

  private static func duplicate(_ arguments: inout Arguments) throws -> Command {
    let playlist = try arguments.playlist()
    return .playlist(.duplicate(playlist, as: arguments.optionalWord()))
  }

  private static func delete(_ arguments: inout Arguments) throws -> Command {
    .playlist(.delete([try arguments.playlist()]))
  }

  private static func importFiles(_ arguments: inout Arguments) throws -> Command {
    let files = try arguments.locations("The file")
    let name = arguments.value("name")
    guard name == nil || files.count == 1 else {
      throw Failure.usage("--name is for one file. Several playlists are named after their files")
    }
    return .playlist(.importFiles(files, name: name))
  }

  private static func export(_ arguments: inout Arguments) throws -> Command {
    let playlist = try arguments.playlist()
    let file = try arguments.path("The file")
    let isRelative = try arguments.flag("relative")
    if isRelative, try arguments.flag("absolute") {
      throw Failure.usage("Say --relative or --absolute, not both")
    }
    return .playlist(.export(playlist, to: file, relative: isRelative))
  }
}
