/// The words of one call, with its options set apart. Each reader takes away what it reads, or
/// throws a failure that says what is wrong, so what remains at the end is too much.
package struct Arguments {
  /// `--name`, `--name value` or `--name=value`.
  struct Option {
    /// Without its dashes.
    let name: String
    /// Empty for a flag.
    let value: CommandWord
  }

  /// The options that take the next word as their value. Options may stand before the command's
  /// name, so this must be known before its row is.
  static let optionsWithValues: Set<String> = [
    "at", "cache", "format", "from", "id", "limit", "name", "search", "set", "to", "url", "user",
  ]

  /// The words that are not options.
  var words: [CommandWord] = []
  private(set) var options: [Option] = []
  private let resolver: PathResolver

  init(_ typed: [CommandWord], resolver: PathResolver) throws {
    self.resolver = resolver
    var rest = typed[...]
    while let word = rest.popFirst(), word != "--" {
      if word == "-h" {
        options.append(Option(name: "help", value: ""))
      } else if word.bytes.starts(with: "--".utf8) {
        options.append(try Self.option(word, takingValueFrom: &rest))
      } else {
        words.append(word)
      }
    }
    words += rest
  }

  private static func option(
    _ word: CommandWord, takingValueFrom rest: inout ArraySlice<CommandWord>
  ) throws -> Option {
    let spelling = word.bytes.dropFirst("--".utf8.count)
    let nameBytes = spelling.prefix { $0 != UInt8(ascii: "=") }
    let name = String(decoding: nameBytes, as: UTF8.self)
    if nameBytes.count < spelling.count {
      let valueBytes = spelling.dropFirst(nameBytes.count + 1)
      return Option(name: name, value: CommandWord(bytes: Array(valueBytes)))
    }
    guard optionsWithValues.contains(name) else { return Option(name: name, value: "") }
    guard let value = rest.popFirst() else { throw Failure.usage("--\(name) needs a value") }
    return Option(name: name, value: value)
  }
}

// MARK: - Options

extension Arguments {
  /// The values of an option that may be given several times.
  mutating func values(_ name: String) -> [String] { takeOptions(name).map(\.text) }

  /// A path's bytes need not be text.
  mutating func location(ofOption name: String) throws -> Location? {
    guard let word = takeOptions(name).last else { return nil }
    guard !word.bytes.isEmpty else { throw Failure.usage("--\(name) needs a path") }
    return resolver.location(word)
  }

  private mutating func takeOptions(_ name: String) -> [CommandWord] {
    let given = options.filter { $0.name == name }
    options.removeAll { $0.name == name }
    return given.map(\.value)
  }

  /// Of several values, the last counts.
  mutating func value(_ name: String) -> String? { values(name).last }

  /// A flag needs no value, but `--write=no` must not write.
  mutating func flag(_ name: String) throws -> Bool {
    guard let given = value(name) else { return false }
    do {
      return try given.isEmpty || Self.onOrOff(given)
    } catch {
      throw Failure.usage("--\(name) takes no value but yes or no, not \"\(given)\"")
    }
  }

  mutating func cacheMode() throws -> CacheMode? {
    guard let name = value("cache") else { return nil }
    return try Self.choice(name, "--cache") as CacheMode
  }
}

// MARK: - Words

// In these, `subject` starts the sentence that says what is wrong.
extension Arguments {
  mutating func optionalWord() -> String? { words.isEmpty ? nil : words.removeFirst().text }

  mutating func word(_ subject: String) throws -> String {
    guard let word = optionalWord() else { throw Failure.usage("\(subject) is missing") }
    return word
  }

  /// All the words that are left, as one text.
  mutating func rest() -> String {
    defer { words = [] }
    return words.map(\.text).joined(separator: " ")
  }

  /// A position in the queue or a playlist, from 1.
  mutating func position() throws -> Int {
    let text = try word("A position")
    guard let number = Wording.countingNumber(from: text) else {
      throw Failure.usage("A position is a number from 1 on, not \"\(text)\"")
    }
    return number
  }

  mutating func playlist() throws -> PlaylistChoice { .named(try word("The name")) }

  /// Nil, which asks for the other setting, for "toggle" or no word.
  mutating func onOrOff() throws -> Bool? {
    guard let word = optionalWord(), word.lowercased() != "toggle" else { return nil }
    return try Self.onOrOff(word)
  }

  /// Reads `5`, `+5` or `-5`, perhaps as a time or with a unit: `1:30`, `80%`, `1.5x`. A new value
  /// must lie in `range`; a step stops at its ends.
  mutating func adjustment(
    _ subject: String, in range: ClosedRange<Double>, expecting expectation: String
  ) throws -> Adjustment {
    let text = try word(subject)
    let isStepDown = text.hasPrefix("-")
    let isStep = isStepDown || text.hasPrefix("+")
    let hasUnit = text.hasSuffix("%") || text.hasSuffix("x")
    let digits = text.dropFirst(isStep ? 1 : 0).dropLast(hasUnit ? 1 : 0)
    guard let amount = Wording.seconds(from: digits), isStep || range.contains(amount) else {
      throw Failure.usage("\(subject) must be \(expectation), not \"\(text)\"")
    }
    guard isStep else { return .to(amount) }
    return .by(isStepDown ? -amount : amount)
  }
}

// MARK: - Files and URLs

extension Arguments {
  mutating func path(_ subject: String = "A path") throws -> FilePath {
    resolver.path(try nonEmptyWord(subject))
  }

  /// Nil if no word is left.
  mutating func optionalPath() throws -> FilePath? {
    guard !words.isEmpty else { return nil }
    return try path()
  }

  /// Leaves the words before it to be read.
  mutating func lastPath(_ subject: String) throws -> FilePath {
    let earlier = words.dropLast()
    words = words.suffix(1)
    defer { words = Array(earlier) }
    return try path(subject)
  }

  mutating func location(_ subject: String = "A path") throws -> Location {
    resolver.location(try nonEmptyWord(subject))
  }

  /// All the words that are left, of which there must be one.
  mutating func paths() throws -> [FilePath] {
    var paths = [try path()]
    while !words.isEmpty { paths.append(try path()) }
    return paths
  }

  /// All the words that are left, of which there must be one.
  mutating func locations(_ subject: String = "A path") throws -> [Location] {
    var locations = [try location(subject)]
    while !words.isEmpty { locations.append(try location(subject)) }
    return locations
  }

  /// Whether there is anything for `selection` to read.
  var namesSongs: Bool { !words.isEmpty || namesSongsByOption }
  var namesSongsByOption: Bool { options.contains { $0.name == "search" || $0.name == "id" } }

  /// The songs that `--search`, `--id` or else all the words that are left name.
  mutating func selection() throws -> Selection {
    let search = value("search")
    let ids = try values("id").map(Self.songID)
    let ways = [search != nil, !ids.isEmpty, !words.isEmpty].count { $0 }
    guard ways <= 1 else {
      throw Failure.usage("Name songs by paths, by --search or by --id, but in one way only")
    }
    if let search { return .search(search) }
    if !ids.isEmpty { return .ids(ids) }
    return .locations(try locations(), cache: try cacheMode())
  }

  /// With no songs named, the playing one.
  mutating func selectionOrPlaying() throws -> Selection {
    namesSongs ? try selection() : .playing
  }

  private static func songID(_ text: String) throws -> SongID {
    guard let number = Wording.countingNumber(from: text) else {
      throw Failure.usage("--id takes a song's number, as --json prints it; not \"\(text)\"")
    }
    return SongID(rawValue: number)
  }

  /// An empty word, as from a shell variable that is not set, must not mean the working folder.
  private mutating func nonEmptyWord(_ subject: String) throws -> CommandWord {
    guard let first = words.first, !first.bytes.isEmpty else {
      throw Failure.usage("\(subject) is missing")
    }
    return words.removeFirst()
  }
}
