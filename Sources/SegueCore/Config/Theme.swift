package enum Colour: Hashable, Sendable {
  /// The terminal's own foreground or background.
  case standard
  /// One of the terminal's 256.
  case indexed(UInt8)
  case rgb(UInt8, UInt8, UInt8)

  private static let names: [String] = [
    "black", "red", "green", "yellow", "blue", "magenta", "cyan", "white",
  ]

  /// Reads `default`, `cyan`, `bright-cyan`, a number up to 255 or `#rrggbb`.
  package init(named text: String) throws {
    let name = text.lowercased()
    let all = Self.names + Self.names.map { "bright-" + $0 }
    if name == "default" {
      self = .standard
    } else if let index = all.firstIndex(of: name).map(UInt8.init) ?? UInt8(name) {
      self = .indexed(index)
    } else if name.count == 7, name.hasPrefix("#"), let value = UInt32(name.dropFirst(), radix: 16)
    {
      self = Colour(hex: value)
    } else {
      throw Failure.usage(
        "\"\(text)\" is not a colour name, a number up to 255 or #rrggbb."
          + Wording.suggestion(for: name, among: all))
    }
  }

  init(hex: UInt32) { self = .rgb(UInt8(hex >> 16 & 255), UInt8(hex >> 8 & 255), UInt8(hex & 255)) }
}

/// The colour of each part of the screen. A part without one uses the terminal's own colours, dimmed or reversed.
package struct Theme: Equatable, Sendable {
  package enum Part: String, CaseIterable, Sendable {
    case background, text, muted, accent, selection, match, warning
  }

  package var name: String
  package var colours: [Part: Colour]

  package static let standard: Theme = Theme(
    name: "terminal", colours: [.accent: .indexed(6), .match: .indexed(5), .warning: .indexed(1)])

  /// Cyan is hard to read on white, and dimmed black is still black.
  package static let standardOnLight: Theme = Theme(
    name: standard.name,
    colours: standard.colours.merging([.accent: .indexed(4), .muted: .indexed(8)]) { $1 })

  /// For a terminal with 16 colours at most: itself if it needs no more, or else the terminal's own colours.
  package var forBasicColours: Theme {
    let fits = colours.values.allSatisfy {
      if case .indexed(let index) = $0 { index < 16 } else { $0 == .standard }
    }
    return fits ? self : Theme(name: name, colours: Self.standard.colours)
  }

  package static let builtIn: [Theme] = [
    standard,
    Theme("dusk", [0x1c1c1c, 0xdadada, 0x8a8a8a, 0xd7afff, 0x3a3a3a, 0xffd787, 0xff8787]),
    Theme("ember", [0x121212, 0xd7d7af, 0x87875f, 0xffaf5f, 0x303030, 0xafd787, 0xff5f5f]),
    Theme("fjord", [0x262626, 0xe4e4e4, 0x8787af, 0x87d7d7, 0x444444, 0xd7d787, 0xd78787]),
    Theme("paper", [0xeeeeee, 0x303030, 0x6c6c6c, 0x005f87, 0xd0d0d0, 0xaf5f00, 0xaf0000]),
    Theme(name: "mono", colours: [:]),
  ]
}

extension Theme {
  fileprivate init(_ name: String, _ colours: [UInt32]) {
    self.init(
      name: name,
      colours: Dictionary(uniqueKeysWithValues: zip(Part.allCases, colours.map(Colour.init(hex:)))))
  }
}
