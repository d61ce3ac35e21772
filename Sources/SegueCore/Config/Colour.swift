@usableFromInline
package enum Colour: Hashable, Sendable {
  /// The terminal's own foreground or background.
  case standard
  /// One of the terminal's 256.
  case indexed(UInt8)
  case rgb(UInt8, UInt8, UInt8)

  static let red: Colour = .indexed(1)
  static let blue: Colour = .indexed(4)
  static let magenta: Colour = .indexed(5)
  static let cyan: Colour = .indexed(6)
  static let brightBlack: Colour = .indexed(8)

  /// The sixteen colours that every colour terminal has, in the order of their numbers.
  private static let basicNames: [String] = {
    let plain = ["black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"]
    return plain + plain.map { "bright-" + $0 }
  }()

  /// Reads `default`, `cyan`, `bright-cyan`, a number up to 255 or `#rrggbb`.
  package init(named text: String) throws {
    let name = text.lowercased()
    let isHex = name.hasPrefix("#") && name.count == "#rrggbb".count
    if name == "default" {
      self = .standard
    } else if let index = Self.basicNames.firstIndex(of: name) {
      self = .indexed(UInt8(index))
    } else if let index = UInt8(name) {
      self = .indexed(index)
    } else if isHex, let value = UInt32(name.dropFirst(), radix: 16) {
      self = Colour(hex: value)
    } else {
      let hint = Wording.suggestion(for: name, among: Self.basicNames)
      throw Failure.usage("\"\(text)\" is not a colour name, a number up to 255 or #rrggbb.\(hint)")
    }
  }

  /// From 0xRRGGBB.
  init(hex: UInt32) {
    let red = UInt8(truncatingIfNeeded: hex >> 16)
    let green = UInt8(truncatingIfNeeded: hex >> 8)
    let blue = UInt8(truncatingIfNeeded: hex)
    self = .rgb(red, green, blue)
  }

  /// Whether a terminal with sixteen colours can show it.
  var isBasic: Bool {
    switch self {
    case .standard: true
    case .indexed(let index): index < Self.basicNames.count
    case .rgb: false
    }
  }
}

// A frame compares thousands of colours, which the derived `==` does slowly and out of line.
extension Colour {
  @inlinable package static func == (left: Colour, right: Colour) -> Bool {
    left.number == right.number
  }

  @inlinable var number: Int {
    switch self {
    case .standard: -1
    case .indexed(let index): -2 - Int(index)
    case .rgb(let red, let green, let blue): Int(red) << 16 | Int(green) << 8 | Int(blue)
    }
  }
}
