/// The words of one call, with its options set apart. Each reader takes what it reads, and says what is wrong.
package struct Arguments {
  /// Where relative paths and `~` lead.
  package struct Place: Equatable, Sendable {
    package var folder: FilePath
    package var home: FilePath

    package init(folder: FilePath, home: FilePath) {
      self.folder = folder
      self.home = home
    }

    package func resolve(_ path: FilePath) -> FilePath {
      path.expandingTilde(home: home).absolute(in: folder)
    }
  }

  var words: [FilePath] = []
  private(set) var options: [(name: String, value: FilePath)] = []
  let place: Place

  private static let valued: Set<String> = [
    "limit", "name", "set", "at", "cache", "format", "search",
  ]

  init(_ all: [FilePath], place: Place) throws {
    self.place = place
    var rest = all[...]
    while let word = rest.popFirst() {
      if word == "--" {
        words += rest
        break
      } else if word == "-h" {
        options.append(("help", ""))
      } else if word.bytes.starts(with: "--".utf8) {
        let pieces = word.bytes.dropFirst(2).split(
          separator: 0x3D, maxSplits: 1, omittingEmptySubsequences: false)
        let name = String(decoding: pieces[0], as: UTF8.self)
        let value: FilePath? =
          pieces.count > 1
          ? FilePath(bytes: pieces[1]) : Self.valued.contains(name) ? rest.popFirst() : FilePath("")
        guard let value else { throw Failure.usage("--\(name) needs a value") }
        options.append((name, value))
      } else {
        words.append(word)
      }
    }
  }

  /// Splits a typed line into words as a shell would, by spaces, quotes and backslashes.
  package static func split(_ line: String) -> [FilePath] {
    var (words, word, quote) = ([FilePath](), String?.none, Character?.none)
    var rest = Substring(line)
    while let character = rest.popFirst() {
      if character == "\\", quote != "'", let next = rest.popFirst() {
        word = (word ?? "") + String(next)
      } else if character == quote {
        quote = nil
      } else if quote == nil, character == "\"" || (character == "'" && word == nil) {
        (quote, word) = (character, word ?? "")
      } else if quote == nil, character.isWhitespace {
        words += word.map { [FilePath($0)] } ?? []
        word = nil
      } else {
        word = (word ?? "") + String(character)
      }
    }
    return words + (word.map { [FilePath($0)] } ?? [])
  }

  mutating func values(_ name: String) -> [String] {
    defer { options.removeAll { $0.name == name } }
    return options.filter { $0.name == name }.map(\.value.text)
  }

  mutating func value(_ name: String) -> String? { values(name).last }
  mutating func flag(_ name: String) -> Bool { value(name) != nil }
  mutating func optionalWord() -> String? { words.isEmpty ? nil : words.removeFirst().text }

  mutating func word(_ what: String) throws -> String {
    guard let word = optionalWord() else { throw Failure.usage("\(what) is missing") }
    return word
  }

  mutating func rest() -> String {
    defer { words = [] }
    return words.map(\.text).joined(separator: " ")
  }

  mutating func path(_ what: String = "A path") throws -> FilePath {
    guard let first = words.first, !first.bytes.isEmpty else {
      throw Failure.usage("\(what) is missing")
    }
    return place.resolve(words.removeFirst())
  }

  mutating func paths() throws -> [FilePath] {
    var paths = [try path()]
    while !words.isEmpty { paths.append(try path()) }
    return paths
  }

  mutating func selection() throws -> Selection {
    .paths(try paths(), cache: try value("cache").map { try Self.choice($0, "--cache") })
  }

  mutating func position() throws -> Int {
    let text = try word("A position")
    guard let number = Int32(text), number >= 1 else {
      throw Failure.usage("A position is a number from 1 on, not \"\(text)\"")
    }
    return Int(number)
  }

  mutating func onOrOff() throws -> Bool? {
    guard let word = optionalWord(), word.lowercased() != "toggle" else { return nil }
    return try Self.onOrOff(word)
  }

  /// Reads `5`, `+5` or `-5`. An absolute value must lie in `range`; a step stops at its ends.
  mutating func adjustment(_ what: String, in range: ClosedRange<Double>, like example: String)
    throws -> Adjustment
  {
    let text = try word(what)
    let sign: Double? = text.hasPrefix("+") ? 1 : text.hasPrefix("-") ? -1 : nil
    let digits = text.dropFirst(sign == nil ? 0 : 1).dropLast(
      text.hasSuffix("%") || text.hasSuffix("x") ? 1 : 0)
    guard let value = Wording.seconds(from: digits), sign != nil || range.contains(value) else {
      throw Failure.usage("\(what) must be \(example), not \"\(text)\"")
    }
    return sign.map { .by($0 * value) } ?? .to(value)
  }

  package static func onOrOff(_ word: String) throws -> Bool {
    if ["on", "yes", "true", "1"].contains(word.lowercased()) { return true }
    if ["off", "no", "false", "0"].contains(word.lowercased()) { return false }
    throw Failure.usage(
      "Say on or off, not \"\(word)\"." + Wording.suggestion(for: word, among: ["on", "off"]))
  }

  package static func choice<Choice: CaseIterable & RawRepresentable<String>>(
    _ word: String, _ what: String
  ) throws
    -> Choice
  {
    if let choice = Choice(rawValue: word.lowercased()) { return choice }
    let names = Choice.allCases.map(\.rawValue)
    throw Failure.usage(
      "\(what) takes one of \(names.joined(separator: ", ")); not \"\(word)\"."
        + Wording.suggestion(for: word, among: names))
  }

  package static func number(_ text: String, _ what: String, in range: ClosedRange<Double>) throws
    -> Double
  {
    guard let value = Double(text.replacing(",", with: ".")), range.contains(value) else {
      let (low, high) = (Wording.decimal(range.lowerBound), Wording.decimal(range.upperBound))
      throw Failure.usage("\(what) must be a number from \(low) to \(high), not \"\(text)\"")
    }
    return value
  }
}
