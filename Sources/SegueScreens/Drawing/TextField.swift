import SegueCore

/// One line of text being typed.
struct TextField: Equatable, Sendable {
  private var characters: [Character]
  private var cursor: Int
  let limit: Int

  init(_ text: String = "", limit: Int = 4096) {
    (characters, cursor, self.limit) = (Array(text), text.count, limit)
  }

  var text: String { String(characters) }

  /// False, with nothing changed, when the text would pass the limit.
  mutating func insert(_ new: String) -> Bool {
    let room = limit - text.unicodeScalars.count
    guard new.utf8.count <= room * 4, new.unicodeScalars.count <= room else { return false }
    let before = Array(String(characters[..<cursor]) + new.withoutControls)
    (characters, cursor) = (before + characters[cursor...], before.count)
    return true
  }

  /// False for a key that does not edit.
  @discardableResult
  mutating func edit(_ key: Key) -> Bool {
    switch key {
    case .character(let character): _ = insert(String(character))
    case .special(.backspace), .control("h"): remove(max(0, cursor - 1)..<cursor)
    case .special(.delete), .control("d"): remove(cursor..<min(characters.count, cursor + 1))
    case .special(.left), .control("b"): cursor = max(0, cursor - 1)
    case .special(.right), .control("f"): cursor = min(characters.count, cursor + 1)
    case .special(.home), .control("a"): cursor = 0
    case .special(.end), .control("e"): cursor = characters.count
    case .control("u"): remove(0..<cursor)
    case .control("k"): remove(cursor..<characters.count)
    case .alt(.character("b")), .alt(.special(.left)): cursor = wordStart
    case .alt(.character("f")), .alt(.special(.right)): cursor = wordEnd
    case .control("w"), .alt(.special(.backspace)): remove(wordStart..<cursor)
    case .alt(.character("d")): remove(cursor..<wordEnd)
    default: return false
    }
    return true
  }

  private var wordStart: Int { Self.afterWord(characters[..<cursor].reversed()) }
  private var wordEnd: Int { characters.count - Self.afterWord(Array(characters[cursor...])) }

  /// The count of characters that follow the first word.
  private static func afterWord(_ characters: [Character]) -> Int {
    let isBreak: (Character) -> Bool = { $0 == " " || $0 == "/" }
    return characters.drop(while: isBreak).drop { !isBreak($0) }.count
  }

  private mutating func remove(_ range: Range<Int>) {
    characters.removeSubrange(range)
    cursor = range.lowerBound
  }

  /// Draws as much as fits around the cursor.
  func draw(in rect: Rect, on grid: inout CellGrid, style: Style, isFocused: Bool = true) {
    var (start, used) = (isFocused ? cursor : 0, 0)
    while start > 0, case let width = grid.measure(String(characters[start - 1])),
      used + width < rect.width
    {
      (start, used) = (start - 1, used + width)
    }
    grid.put(String(characters[start...]), style, in: rect)
    if isFocused, rect.width > 0, rect.height > 0 {
      grid.cursor = Rect(x: rect.x + used, y: rect.y, width: 1, height: 1)
    }
  }
}
