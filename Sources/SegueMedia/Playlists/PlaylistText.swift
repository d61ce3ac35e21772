import SegueCore

/// The lines of a playlist, in UTF-8 or in any code page that agrees with ASCII.
struct PlaylistText {
  private typealias Line = ArraySlice<UInt8>

  /// Without padding, and none of them empty. They are found as they are asked for, since a list
  /// of them would be many times the size of the text.
  private struct Lines: Sequence, IteratorProtocol {
    var rest: ArraySlice<UInt8>

    mutating func next() -> Line? {
      rest = rest.drop(while: \.isPadding)
      guard !rest.isEmpty else { return nil }
      let line = rest.prefix { $0 != UInt8(ascii: "\n") && $0 != UInt8(ascii: "\r") }
      rest = rest[line.endIndex...]
      return line.withoutPadding
    }
  }

  /// Where an entry and its title stand in the text.
  private struct EntryText {
    let name: Range<Int>
    var title: Range<Int>?
    var start: Double?
  }

  /// A line of a PLS playlist, such as `File3 = x`.
  private struct Setting {
    /// In lower case.
    let name: String
    let number: Int
    let value: Line

    init?(_ line: Line) {
      let letters = line.prefix(while: \.isASCIILetter)
      let digits = line[letters.endIndex...].prefix(while: \.isASCIIDigit)
      let rest = line[digits.endIndex...].withoutPadding
      guard rest.has("="), let number = Int(String(latin1: digits)) else { return nil }
      name = String(latin1: letters).lowercased()
      self.number = number
      value = rest.dropFirst().withoutPadding
    }
  }

  /// How much of the start is searched for bytes that no text has.
  private static let sniffedSize: Int = 2000

  private static let titleMark: String = "#extinf"

  private let bytes: [UInt8]
  private let entries: [EntryText]

  /// Throws for what is plainly something else, or beyond the limits.
  init(_ bytes: [UInt8]) throws {
    let isBinary = bytes.prefix(Self.sniffedSize).contains { $0 < UInt8(ascii: "\t") }
    if isBinary { throw Self.refusal("It is not a playlist but a binary file") }

    let lines = Lines(rest: bytes[...])
    guard let first = lines.first(where: { _ in true }) else { throw Self.refusal("It is empty") }
    if first.isEnclosed(by: "<", and: ">") {
      throw Self.refusal("It is a web page or XML, not an M3U, PLS, XSPF or WPL playlist")
    }
    if HLSPlaylist.isOne(bytes) {
      throw Self.refusal("It is an HLS stream, which plays only from its address on the web")
    }

    let isPLS = lines.contains {
      $0.equalsIgnoringCase("[playlist]") || Setting($0)?.name == "file"
    }
    self.bytes = bytes
    entries = try isPLS ? Self.entries(inPLS: lines) : Self.entries(inM3U: lines)
  }

  var count: Int { entries.count }

  subscript(index: Int) -> PlaylistFile.Item {
    let entry = entries[index]
    let title = entry.title.map { String(decoding: bytes[$0], as: UTF8.self) }
    var item = Self.item(bytes[entry.name], title: title)
    item.start = entry.start
    return item
  }

  private static func entries(inPLS lines: Lines) throws -> [EntryText] {
    var files: [(number: Int, name: Range<Int>)] = []
    var titles: [Int: Range<Int>] = [:]
    for setting in lines.lazy.compactMap(Setting.init) {
      if setting.name == "file", !setting.value.isEmpty {
        try PlaylistFile.requireRoom(for: setting.value, after: files.count)
        files.append((setting.number, setting.value.indices))
      } else if setting.name == "title", titles[setting.number] == nil {
        try PlaylistFile.requireRoom(for: setting.value, after: titles.count)
        titles[setting.number] = setting.value.indices
      }
    }
    let ordered = files.sorted { $0.number < $1.number }
    return ordered.map { EntryText(name: $0.name, title: titles[$0.number]) }
  }

  /// A plain list of paths is an M3U without comments.
  private static func entries(inM3U lines: Lines) throws -> [EntryText] {
    var entries: [EntryText] = []
    var title: Range<Int>?
    var start: Double?
    for line in lines {
      if !line.has("#") {
        try PlaylistFile.requireRoom(for: line, after: entries.count)
        entries.append(EntryText(name: line.indices, title: title.take(), start: start.take()))
      } else if line.starts(with: PlaylistFile.startMark.utf8) {
        start = Wording.seconds(from: String(latin1: line.dropFirst(PlaylistFile.startMark.count)))
      } else if line.prefix(titleMark.utf8.count).equalsIgnoringCase(titleMark) {
        // As in `#EXTINF:215,Artist - Title`.
        title = commaBeforeTitle(in: line).map { ($0 + 1)..<line.endIndex }
      }
    }
    return entries
  }

  /// Lists of stations have attributes before it, whose quotes may hold commas of their own.
  private static func commaBeforeTitle(in line: Line) -> Int? {
    var isInQuotes = false
    return line.firstIndex { byte in
      if byte == UInt8(ascii: "\"") { isInQuotes.toggle() }
      return byte == UInt8(ascii: ",") && !isInQuotes
    }
  }

  private static func refusal(_ message: String) -> Failure { Failure(message, kind: .unsupported) }

  private static func item(_ line: Line, title: String?) -> PlaylistFile.Item {
    let isQuoted = line.count > 2 && line.isEnclosed(by: "\"", and: "\"")
    let entry = Array(isQuoted ? line.dropFirst().dropLast() : line)
    // Other white space, such as a no-break space, may be padding or a part of the name.
    let trimmed = String(validating: entry, as: UTF8.self).map { Array($0.trimmed.utf8) } ?? entry
    return PlaylistFile.Item(spellings: [trimmed, entry].uniqued(), title: title?.tidied)
  }
}

extension UInt8 {
  /// Whether it is a space or a control character.
  fileprivate var isPadding: Bool { self <= UInt8(ascii: " ") }
}

extension ArraySlice<UInt8> {
  fileprivate var withoutPadding: ArraySlice<UInt8> {
    var rest = drop(while: \.isPadding)
    while rest.last?.isPadding == true {
      rest = rest.dropLast()
    }
    return rest
  }

  fileprivate func isEnclosed(by opening: Unicode.Scalar, and closing: Unicode.Scalar) -> Bool {
    first == UInt8(ascii: opening) && last == UInt8(ascii: closing)
  }

  fileprivate func equalsIgnoringCase(_ lowerCase: String) -> Bool {
    lazy.map(\.asciiLowercased).elementsEqual(lowerCase.utf8)
  }
}
