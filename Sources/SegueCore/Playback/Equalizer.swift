/// Gains, in decibels, for ten bands an octave apart.
package struct Equalizer: Equatable, Sendable {
  package struct Preset: Sendable {
    package let name: String
    package let equalizer: Equalizer

    fileprivate init(_ name: String, _ gains: [Double]) {
      self.name = name
      equalizer = Equalizer(gains: gains)
    }
  }

  /// The middle of each band, in hertz.
  package static let frequencies: [Double] = [
    31.25, 62.5, 125, 250, 500, 1000, 2000, 4000, 8000, 16000,
  ]
  package static let range: ClosedRange<Double> = -12...12
  package static let flat: Equalizer = Equalizer(gains: frequencies.map { _ in 0 })
  package static let presets: [Preset] = [
    Preset("flat", flat.gains),
    Preset("bass", [6, 5, 4, 2, 0, 0, 0, 0, 0, 0]),
    Preset("treble", [0, 0, 0, 0, 0, 0, 2, 4, 5, 6]),
    Preset("rock", [4, 3, 2, 0, -1, -1, 1, 2, 3, 4]),
    Preset("pop", [-1, 0, 1, 3, 4, 3, 1, 0, -1, -1]),
    Preset("jazz", [3, 2, 1, 2, -1, -1, 0, 1, 2, 3]),
    Preset("classical", [3, 2, 1, 0, 0, 0, 0, 1, 2, 2]),
    Preset("speech", [-8, -6, -3, 0, 2, 3, 4, 3, 0, -3]),
  ]

  package var gains: [Double]

  private init(gains: [Double]) {
    self.gains = gains
  }

  /// Reads a preset's name, "off" or ten numbers.
  package init(_ text: String) throws {
    guard let equalizer = Equalizer(ifValid: text) else {
      let names = Self.presets.map(\.name)
      let choices = names.joined(separator: ", ")
      let hint = Wording.suggestion(for: text, among: names)
      throw Failure.usage(
        "The equalizer takes ten gains from -12 to 12, or one of \(choices).\(hint)")
    }
    self = equalizer
  }

  package init?(ifValid text: String) {
    let words = text.lowercased().split { $0.isWhitespace || $0 == "," }
    if words.count == 1, let named = Self.named(words[0]) {
      self = named
      return
    }
    gains = words.compactMap { Double($0) }.filter(Self.range.contains)
    guard words.count == Self.frequencies.count, gains.count == words.count else { return nil }
  }

  package var presetName: String? {
    Self.presets.first { $0.equalizer == self }?.name
  }

  /// What `init` reads back.
  package var text: String {
    presetName ?? gains.map(Wording.decimal).joined(separator: " ")
  }

  private static func named(_ name: Substring) -> Equalizer? {
    if name == "off" { return flat }
    return presets.first { $0.name == name }?.equalizer
  }
}
