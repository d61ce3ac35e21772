/// A colour whose very shade is known, so that it can be mixed and compared.
package struct RGB: Hashable, Sendable {
  /// What WCAG asks of text, and a little more for rounding to a terminal's 256 colours.
  package static let readableContrast: Double = 5

  package static let black: RGB = RGB(0, 0, 0)
  package static let white: RGB = RGB(255, 255, 255)

  package let red: UInt8
  package let green: UInt8
  package let blue: UInt8

  package init(_ red: UInt8, _ green: UInt8, _ blue: UInt8) {
    self.red = red
    self.green = green
    self.blue = blue
  }

  package var isLight: Bool { contrast(with: .black) > contrast(with: .white) }

  /// From 1 for the same brightness to 21 for black and white, as WCAG measures it.
  package func contrast(with other: RGB) -> Double {
    let flare = 0.05
    return (max(luminance, other.luminance) + flare) / (min(luminance, other.luminance) + flare)
  }

  /// `share` is how much of the other it takes, from 0 to 1.
  package func mixed(with other: RGB, _ share: Double) -> RGB {
    func mix(_ own: UInt8, _ theirs: UInt8) -> UInt8 {
      UInt8((Double(own) * (1 - share) + Double(theirs) * share).rounded())
    }
    return RGB(mix(red, other.red), mix(green, other.green), mix(blue, other.blue))
  }

  /// The same hue, made just so much lighter or darker that it can be read on a background.
  package func readable(on background: RGB, contrast wanted: Double = readableContrast) -> RGB {
    let farthest: RGB = background.isLight ? .black : .white
    let shades = stride(from: 0.0, to: 1, by: 0.04).lazy.map { mixed(with: farthest, $0) }
    return shades.first { $0.contrast(with: background) >= wanted } ?? farthest
  }

  private var luminance: Double {
    0.2126 * Self.light(of: red) + 0.7152 * Self.light(of: green) + 0.0722 * Self.light(of: blue)
  }

  /// A cubic that stays within a fifth of a percent of sRGB's curve.
  private static func light(of part: UInt8) -> Double {
    let level = Double(part) / 255
    return level * (level * (level * 0.305306011 + 0.682171111) + 0.012522878)
  }
}

extension Colour {
  package init(_ shade: RGB) {
    self = .rgb(shade.red, shade.green, shade.blue)
  }

  /// Nil for a colour that the terminal decides.
  package var shade: RGB? {
    if case .rgb(let red, let green, let blue) = self { RGB(red, green, blue) } else { nil }
  }
}
