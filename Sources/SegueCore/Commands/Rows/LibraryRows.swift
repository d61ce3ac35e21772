/// The commands under "Library", and below them how each reads its arguments.
enum LibraryRows {
  private typealias Row = CommandRow

  static let all: [CommandRow] = [
    Row("list", listUsage, "Print one line for each item", list),
    Row("search", "QUERY [--limit N]", "Find songs, best first; 50 by default", search),
    Row("edit", editUsage, "Edit tags in the library; with --write, in the files too", edit),
    Row("number", numberUsage, "Give songs track numbers, in the order named", number),
    Row("retag", retagUsage, "Take tags from file names, as in \"{track} - {title}\"", retag),
    Row("rate", rateUsage, "Give songs, or the playing one, 0 to 5 stars, in halves", rate),
    Row("favourite add", "[SONGS]", "Mark songs, or the playing one, as favourites", addFavourites),
    Row("favourite remove", "[SONGS]", "Unmark favourites", removeFavourites),
    Row("remove", "SONGS", "Remove songs from the library; files stay", remove),
    Row("offline add", "SONGS", "Keep offline copies", keepOffline),
    Row("offline remove", "SONGS", "Drop offline copies", dropOffline),
    Row("offline clear", "Drop all offline copies", .song(.dropOfflineCopies)),
    Row("lyrics", "[SONGS]", "Print the lyrics of a song, or of the playing one", lyrics),
    Row(
      "snapshot", snapshotUsage, "Save a video's frame or a cover; by default the present one",
      snapshot),
  ]

  private static let editUsage: String = "SONGS --set FIELD=VALUE… [--write]"
  private static let numberUsage: String = "SONGS [--from N] [--write] [--dry-run]"
  private static let retagUsage: String = "PATTERN SONGS [--write] [--dry-run]"
  private static let rateUsage: String = "STARS [SONGS] [--write]"
  private static let snapshotUsage: String = "[SONGS] FILE.png [--at TIME]"
  private static let listUsage: String =
    ReportCommand.Subject.allCases.map(\.rawValue).joined(separator: "|")

  private static let usualSearchLimit: String = "50"
  private static let searchLimits: ClosedRange<Double> = 0...1e9

  private static func list(_ arguments: inout Arguments) throws -> Command {
    let subject = try arguments.word("What to list")
    return .report(.list(try Arguments.choice(subject, "list")))
  }

  private static func search(_ arguments: inout Arguments) throws -> Command {
    guard !arguments.words.isEmpty else { throw Failure.usage("The query is missing") }
    let limitText = arguments.value("limit") ?? usualSearchLimit
    let limit = try Arguments.number(limitText, "--limit", in: searchLimits)
    return .report(.search(arguments.rest(), limit: Int(limit)))
  }

  private static func edit(_ arguments: inout Arguments) throws -> Command {
    var edits: TagEdits = [:]
    for assignment in takeAssignments(from: &arguments) {
      guard let parts = assignment.cut(at: "=") else {
        throw Failure.usage("\"\(assignment)\" is not FIELD=VALUE")
      }
      let field = try Field(named: parts.before)
      edits[field] = try field.validated(parts.after)
    }
    let writesFiles = try arguments.flag("write")
    guard writesFiles || !edits.isEmpty else { throw Failure.usage("There is nothing to set") }
    return .song(.edit(try arguments.selection(), edits, write: writesFiles))
  }

  /// One `--set` may be followed by several assignments, which then stand after the paths.
  private static func takeAssignments(from arguments: inout Arguments) -> [String] {
    var assignments = arguments.values("set")
    guard !assignments.isEmpty else { return [] }
    // Unless an option names the songs, the first word is a path, whatever it looks like.
    let pathCount = arguments.namesSongsByOption ? 0 : 1
    while let last = arguments.words.dropFirst(pathCount).last, isAssignment(last.text) {
      assignments.append(arguments.words.removeLast().text)
    }
    return assignments
  }

  private static func isAssignment(_ word: String) -> Bool {
    guard let name = word.cut(at: "=")?.before, !name.contains("/") else { return false }
    return Field.editable(named: name) != nil
  }

  private static func number(_ arguments: inout Arguments) throws -> Command {
    try apply(TagRule(numberingFrom: arguments.value("from") ?? "1"), to: &arguments)
  }

  private static func retag(_ arguments: inout Arguments) throws -> Command {
    let pattern = try NamePattern(arguments.word("The pattern"))
    return try apply(.names(pattern), to: &arguments)
  }

  private static func apply(_ rule: TagRule, to arguments: inout Arguments) throws -> Command {
    let songs = try arguments.selection()
    if try arguments.flag("dry-run") { return .report(.retagging(songs, rule)) }
    return .song(.retag(songs, rule, write: try arguments.flag("write")))
  }

  private static func rate(_ arguments: inout Arguments) throws -> Command {
    let stars = try Stars(typed: arguments.word("The number of stars"))
    return .song(
      .rate(try arguments.selectionOrPlaying(), stars, write: try arguments.flag("write")))
  }

  private static func addFavourites(_ arguments: inout Arguments) throws -> Command {
    .song(.favourite(try arguments.selectionOrPlaying(), true))
  }

  private static func removeFavourites(_ arguments: inout Arguments) throws -> Command {
    .song(.favourite(try arguments.selectionOrPlaying(), false))
  }

  private static func remove(_ arguments: inout Arguments) throws -> Command {
    .song(.remove(try arguments.selection()))
  }

  private static func keepOffline(_ arguments: inout Arguments) throws -> Command {
    .song(.keepOffline(try arguments.selection(), true))
  }

  private static func dropOffline(_ arguments: inout Arguments) throws -> Command {
    .song(.keepOffline(try arguments.selection(), false))
  }

  private static func lyrics(_ arguments: inout Arguments) throws -> Command {
    .report(.lyrics(try arguments.selectionOrPlaying()))
  }

  private static func snapshot(_ arguments: inout Arguments) throws -> Command {
    let time = try arguments.value("at").map(snapshotTime)
    let picture = try arguments.lastPath("The picture's file")
    guard picture.fileExtension == "png" else {
      throw Failure.usage("The picture is a PNG, so its name must end in .png")
    }
    return .report(.snapshot(try arguments.selectionOrPlaying(), to: picture, at: time))
  }

  private static func snapshotTime(_ text: String) throws -> Double {
    guard let seconds = Wording.seconds(from: text) else {
      throw Failure.usage("--at takes a time like 90 or 1:30, not \"\(text)\"")
    }
    return seconds
  }
}
