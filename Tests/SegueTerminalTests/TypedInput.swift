import SegueCore
import SegueScreens

@testable import SegueTerminal

/// What a terminal sends, after which it falls silent. "^" stands for ESC.
struct TypedInput {
  let events: [Event]
  let abilities: TerminalAbilities

  init(_ text: String, bytesPerRead: Int = 100_000) {
    var splitter = InputSplitter()
    var reader = InputReader()
    let bytes = Array(text.replacing("^", with: "\u{1B}").utf8)
    var pieces = bytes.chunks(of: bytesPerRead).flatMap { splitter.split($0) }
    pieces += splitter.giveUp()
    events = pieces.flatMap { reader.events(for: $0) }
    abilities = reader.abilities
  }
}
