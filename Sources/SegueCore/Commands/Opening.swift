/// A call from a shell that has no command: `segue`, or `segue SONGS [--cache MODE]`. It opens the
/// screen.
package struct Opening: Sendable {
  /// The files and URLs to play, as they were typed.
  package let items: [CommandWord]
  /// Nil if no songs are named.
  package let playCommand: Command?

  /// Nil if the words begin with a command, or have an option that needs one.
  package init?(_ words: [CommandWord], resolver: PathResolver) throws {
    var arguments = try Arguments(words, resolver: resolver)
    let optionsOfPlay = ["cache", "search", "id"]
    guard arguments.options.allSatisfy({ optionsOfPlay.contains($0.name) }) else { return nil }
    if let first = arguments.words.first {
      let isCommand = CommandTable.commandLineWords.contains(first.text)
      if isCommand || arguments.namesSongsByOption { return nil }
    }
    items = arguments.words
    if arguments.namesSongs {
      playCommand = .queue(.play(try arguments.selection()))
    } else {
      _ = try arguments.cacheMode()
      playCommand = nil
    }
  }
}
