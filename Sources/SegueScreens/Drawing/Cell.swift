import SegueCore

package struct Style: Hashable, Sendable {
  package var foreground: Colour = .standard
  package var background: Colour = .standard
  package var isBold: Bool = false
  package var isDim: Bool = false
  package var isReversed: Bool = false
  package var isUnderlined: Bool = false

  package init() {}

  var bold: Style {
    var style = self
    style.isBold = true
    style.isDim = false
    return style
  }
}

/// One character on the screen.
package struct Cell: Equatable, Sendable {
  package var scalar: Unicode.Scalar = " "
  /// The combining marks on it, padded with zeros.
  package var marks: SIMD4<UInt32> = .zero
  /// 0 for the cell that the right half of a wide character covers.
  package var width: UInt8 = 1
  package var style: Style = Style()

  /// The character with its marks, or nothing for the right half of a wide one.
  var text: String {
    guard width > 0 else { return "" }
    var scalars = String.UnicodeScalarView([scalar])
    for index in marks.indices where marks[index] != 0 {
      scalars.append(Unicode.Scalar(marks[index]) ?? "?")
    }
    return String(scalars)
  }

  /// Marks beyond those that a cell can hold are dropped.
  mutating func add(mark: Unicode.Scalar) {
    guard let free = marks.indices.first(where: { marks[$0] == 0 }) else { return }
    marks[free] = mark.value
  }
}

/// Text in one style, apart from the characters that a search matched.
struct StyledText {
  var text: String
  var style: Style
  /// The offsets of the characters that get `matchStyle`.
  var matches: Set<Int> = []
  var matchStyle: Style = Style()

  init(_ text: String, _ style: Style) {
    self.text = text
    self.style = style
  }

  /// That of the character at an offset.
  func style(at offset: Int) -> Style {
    !matches.isEmpty && matches.contains(offset) ? matchStyle : style
  }
}
