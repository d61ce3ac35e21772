/// The commands under "Scrobbling".
enum ScrobbleRows {
  private typealias Row = CommandRow

  static let all: [CommandRow] = [
    Row(
      "scrobble login", "[--url URL]",
      "Send listens to ListenBrainz, or a server like it; asks for the token", logIn),
    Row("scrobble logout", "Stop sending listens, and forget the token", .scrobble(.logOut)),
    Row("scrobble status", "Show where listens go, and how many are waiting", .scrobble(.status)),
  ]

  private static func logIn(_ arguments: inout Arguments) throws -> Command {
    // The usual complaint about a word too many would repeat it.
    guard arguments.words.isEmpty else {
      throw Failure.usage("Leave the token out: Segue asks for it. An address goes after --url")
    }
    let address = arguments.value("url") ?? ListenService.usualAddress
    return .scrobble(.logIn(try ListenService(typed: address)))
  }
}
