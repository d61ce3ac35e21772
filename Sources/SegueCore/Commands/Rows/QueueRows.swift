/// The commands under "Queue", and below them how each reads its arguments.
enum QueueRows {
  private typealias Row = CommandRow

  static let all: [CommandRow] = [
    Row("enqueue", "SONGS [--next] [--cache stream|download|off]", "Add to the queue", add),
    Row("queue play", "N", "Play the entry at a position", play),
    Row("queue move", "FROM TO", "Move an entry; positions count from 1", move),
    Row("queue remove", "N", "Remove an entry", remove),
    Row("queue clear", "Clear the queue", .queue(.clear)),
    Row("queue save", "NAME", "Save the queue as a playlist", save),
  ]

  private static func add(_ arguments: inout Arguments) throws -> Command {
    let songs = try arguments.selection()
    return .queue(.add(songs, next: try arguments.flag("next")))
  }

  private static func play(_ arguments: inout Arguments) throws -> Command {
    .queue(.jump(.position(try arguments.position())))
  }

  private static func move(_ arguments: inout Arguments) throws -> Command {
    let origin = try arguments.position()
    let destination = try arguments.position()
    return .queue(.move(.position(origin), to: destination))
  }

  private static func remove(_ arguments: inout Arguments) throws -> Command {
    .queue(.remove(.position(try arguments.position())))
  }

  private static func save(_ arguments: inout Arguments) throws -> Command {
    let name = try arguments.word("The name")
    return .playlist(.create(name, songs: .list(ListQuery(.queue))))
  }
}
