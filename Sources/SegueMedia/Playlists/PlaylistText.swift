import SegueCore

/// The lines of a playlist, in UTF-8 or in any code page that agrees with ASCII.
struct PlaylistText {
  private typealias Line = ArraySlice<UInt8>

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

  /// Without padding, and none of them empty.
  private let lines: [Line]

  /// Throws for what is plainly something else.
  init(_ bytes: [UInt8]) throws {
    func refusal(_ message: String) -> Failure { Failure(message, kind: .unsupported) }

    let isBinary = bytes.prefix(Self.sniffedSize).contains { $0 < UInt8(ascii: "\t") }
    if isBinary { throw refusal("It is not a playlist but a binary file") }
    let paddedLines = bytes.split { $0 == UInt8(ascii: "\n") || $0 == UInt8(ascii: "\r") }
    lines = paddedLines.map(\.withoutPadding).filter { !$0.isEmpty }
    guard let first = lines.first else { throw refusal("It is empty") }
    if first.isEnclosed(by: "<", and: ">") {
      throw refusal("It is a web page or XML, not an M3U or PLS playlist")
    }
    if lines.contains(where: { $0.has("#EXT-X-") }) {
      throw refusal("It is an HLS stream, which Segue does not play")
    }
  }

  var items: [PlaylistFile.Item] {
    let settings = lines.compactMap(Setting.init)
    let hasHeading = lines.contains { $0.equalsIgnoringCase("[playlist]") }
    let isPLS = hasHeading || settings.contains { $0.name == "file" }
    return isPLS ? Self.items(inPLS: settings) : itemsInM3U
  }

  private static func items(inPLS settings: [Setting]) -> [PlaylistFile.Item] {
    var titles: [Int: String] = [:]
    for setting in settings where setting.name == "title" && titles[setting.number] == nil {
      titles[setting.number] = String(decoding: setting.value, as: UTF8.self)
    }
    let files = settings.filter { $0.name == "file" && !$0.value.isEmpty }
    let ordered = files.sorted { $0.number < $1.number }
    return ordered.map { item($0.value, title: titles[$0.number]) }
  }

  /// A plain list of paths is an M3U without comments.
  private var itemsInM3U: [PlaylistFile.Item] {
    let titleMark = "#extinf"
    var items: [PlaylistFile.Item] = []
    var title: String?
    for line in lines {
      if !line.has("#") {
        items.append(Self.item(line, title: title))
        title = nil
      } else if line.prefix(titleMark.utf8.count).equalsIgnoringCase(titleMark) {
        // As in `#EXTINF:215,Artist - Title`.
        title = String(decoding: line, as: UTF8.self).cut(at: ",")?.after
      }
    }
    return items
  }

  private static func item(_ line: Line, title: String?) -> PlaylistFile.Item {
    let isQuoted = line.count > 2 && line.isEnclosed(by: "\"", and: "\"")
    let entry = Array(isQuoted ? line.dropFirst().dropLast() : line)
    // Other white space, such as a no-break space, may be padding or a part of the name.
    let trimmed = String(validating: entry, as: UTF8.self).map { Array($0.trimmed.utf8) } ?? entry
    return PlaylistFile.Item(spellings: [trimmed, entry].uniqued(), title: title?.tidied)
  }
}

extension ArraySlice<UInt8> {
  /// Without spaces and control characters at either end.
  fileprivate var withoutPadding: ArraySlice<UInt8> {
    let space = UInt8(ascii: " ")
    var rest = drop { $0 <= space }
    while let last = rest.last, last <= space {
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
