/// The commands under "Queue", and below them how each reads its arguments.
enum QueueRows {
  static let all: [CommandRow] = [
    CommandRow(
      "enqueue", "PATH|URL… [--next] [--cache stream|download|off]", "Add to the queue", add),
    CommandRow("queue play", "N", "Play the entry at a position", play),
    CommandRow("queue move", "FROM TO", "Move an entry; positions count from 1", move),
    CommandRow("queue remove", "N", "Remove an entry", remove),
    CommandRow("queue clear", "Clear the queue", .queue(.clear)),
    CommandRow("queue save", "NAME", "Save the queue as a playlist", save),
  ]

  private static func add(_ arguments: inout Arguments) throws -> Command {
    let songs = try arguments.selection()
    return .queue(.add(songs, next: arguments.flag("next")))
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
