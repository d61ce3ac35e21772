/// A call from a shell that has no command: `segue`, or `segue PATH|URL… [--cache MODE]`. It opens
/// the screen.
package struct Opening: Sendable {
  /// What to play, as it was typed.
  package let items: [CommandWord]
  private let cache: CacheMode?
  private let resolver: PathResolver

  /// Nil if the words begin with a command, or have an option that needs one.
  package init?(_ words: [CommandWord], resolver: PathResolver) throws {
    var arguments = try Arguments(words, resolver: resolver)
    cache = try arguments.cacheMode()
    guard arguments.options.isEmpty else { return nil }
    if let first = arguments.words.first, CommandTable.commandLineWords.contains(first.text) {
      return nil
    }
    items = arguments.words
    self.resolver = resolver
  }

  /// The command that plays the items, or nil if there are none.
  package func playCommand() throws -> Command? {
    guard !items.isEmpty else { return nil }
    var words: [CommandWord] = ["play"]
    if let cache { words += ["--cache", CommandWord(cache.rawValue)] }
    words.append("--")
    return try CommandTable.parse(words: words + items, resolver: resolver).command
  }
}
