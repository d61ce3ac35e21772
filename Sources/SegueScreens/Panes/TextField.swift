import SegueCore

/// One line of text being typed, with the editing keys of a shell.
struct TextField: Equatable, Sendable {
  private static let longestScalarInBytes: Int = 4
  /// Longer text cannot fit anyway, and trimming it would take time.
  private static let mostBytesToTrim: Int = 1 << 16

  private var characters: [Character]
  private var cursor: Int
  /// The most Unicode scalars that it holds.
  private let limit: Int

  init(_ text: String = "", limit: Int = 4096) {
    characters = Array(text)
    cursor = characters.count
    self.limit = limit
  }

  var text: String { String(characters) }

  /// The same field with a dot for each character, to be drawn in its place.
  var masked: TextField {
    var field = self
    field.characters = characters.map { _ in "•" }
    return field
  }

  /// False, with nothing changed, when the text would pass the limit.
  @discardableResult
  mutating func insert(_ new: String) -> Bool {
    let room = limit - text.unicodeScalars.count
    // The count of bytes is known at once, so a huge paste is refused without being read.
    guard new.utf8.count <= room * Self.longestScalarInBytes else { return false }
    guard new.unicodeScalars.count <= room else { return false }
    // Joined as text, so that a combining mark becomes part of the character before it.
    let beforeCursor = Array(String(characters[..<cursor]) + new.withoutControls)
    characters = beforeCursor + characters[cursor...]
    cursor = beforeCursor.count
    return true
  }

  /// Inserts pasted text without the blanks around it. False if it is too long.
  mutating func insertTrimmed(_ text: String) -> Bool {
    insert(text.utf8.count < Self.mostBytesToTrim ? text.trimmed : text)
  }

  /// False for a key that does not edit.
  @discardableResult
  mutating func press(_ key: Key) -> Bool {
    let previous = max(0, cursor - 1)
    let next = min(characters.count, cursor + 1)
    switch key {
    case .character(let character): insert(String(character))
    case .special(.backspace), .control("h"): remove(previous..<cursor)
    case .special(.delete), .control("d"): remove(cursor..<next)
    case .special(.left), .control("b"): cursor = previous
    case .special(.right), .control("f"): cursor = next
    case .special(.home), .control("a"): cursor = 0
    case .special(.end), .control("e"): cursor = characters.count
    case .control("u"): remove(0..<cursor)
    case .control("k"): remove(cursor..<characters.count)
    case .alt(.character("b")), .alt(.special(.left)): cursor = wordStart
    case .alt(.character("f")), .alt(.special(.right)): cursor = wordEnd
    case .control("w"), .alt(.special(.backspace)): remove(wordStart..<cursor)
    case .alt(.character("d")): remove(cursor..<wordEnd)
    case .special, .control, .alt: return false
    }
    return true
  }

  /// Draws as much as fits before the cursor or, without the focus, from the start.
  func draw(in rect: Rect, on grid: inout CellGrid, style: Style, hasFocus: Bool = true) {
    var start = hasFocus ? cursor : 0
    var widthBeforeCursor = 0
    while start > 0 {
      let width = grid.typesetter.width(of: String(characters[start - 1]))
      guard widthBeforeCursor + width < rect.width else { break }
      start -= 1
      widthBeforeCursor += width
    }
    grid.put(String(characters[start...]), style, in: rect)
    if hasFocus, !rect.isEmpty {
      grid.cursor = Rect(x: rect.x + widthBeforeCursor, y: rect.y, width: 1, height: 1)
    }
  }

  private var wordStart: Int {
    Self.countAfterFirstWord(of: characters[..<cursor].reversed())
  }

  private var wordEnd: Int {
    characters.count - Self.countAfterFirstWord(of: Array(characters[cursor...]))
  }

  private static func countAfterFirstWord(of characters: [Character]) -> Int {
    func endsWord(_ character: Character) -> Bool { character == " " || character == "/" }
    let fromWord = characters.drop(while: endsWord)
    return fromWord.drop { !endsWord($0) }.count
  }

  private mutating func remove(_ range: Range<Int>) {
    characters.removeSubrange(range)
    cursor = range.lowerBound
  }
}
