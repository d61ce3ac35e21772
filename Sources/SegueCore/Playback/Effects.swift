package enum GainMode: String, CaseIterable, Sendable {
  case off, track, album
  /// Album gain among neighbours from one album, track gain otherwise.
  case auto
}

package enum CacheMode: String, CaseIterable, Sendable {
  case stream, download, off
}

/// What is done to the sound. The defaults leave every sample as it is.
package struct Effects: Equatable, Sendable {
  package static let speeds: ClosedRange<Double> = 0.5...3
  package static let crossfades: ClosedRange<Double> = 0...15

  package var speed: Double = 1
  package var equalizer: Equalizer = Equalizer.flat
  package var gainMode: GainMode = .off
  /// In seconds.
  package var crossfade: Double = 0

  package init() {}
}

/// Gains, in decibels, for ten bands an octave apart.
package struct Equalizer: Equatable, Sendable {
  package static let frequencies: [Double] = [
    31.25, 62.5, 125, 250, 500, 1000, 2000, 4000, 8000, 16000,
  ]
  package static let range: ClosedRange<Double> = -12...12
  package static let flat: Equalizer = Equalizer(gains: Array(repeating: 0, count: 10))
  package static let presets: [(name: String, equalizer: Equalizer)] = [
    ("flat", flat),
    ("bass", Equalizer(gains: [6, 5, 4, 2, 0, 0, 0, 0, 0, 0])),
    ("treble", Equalizer(gains: [0, 0, 0, 0, 0, 0, 2, 4, 5, 6])),
    ("rock", Equalizer(gains: [4, 3, 2, 0, -1, -1, 1, 2, 3, 4])),
    ("pop", Equalizer(gains: [-1, 0, 1, 3, 4, 3, 1, 0, -1, -1])),
    ("jazz", Equalizer(gains: [3, 2, 1, 2, -1, -1, 0, 1, 2, 3])),
    ("classical", Equalizer(gains: [3, 2, 1, 0, 0, 0, 0, 1, 2, 2])),
    ("speech", Equalizer(gains: [-8, -6, -3, 0, 2, 3, 4, 3, 0, -3])),
  ]

  package var gains: [Double]

  private init(gains: [Double]) { self.gains = gains }

  /// Reads a preset's name or ten numbers.
  package init(_ text: String) throws {
    let words = text.lowercased().split { $0.isWhitespace || $0 == "," }
    if let preset = Self.presets.first(where: {
      [$0.name[...]] == (words == ["off"] ? ["flat"] : words)
    }) {
      self = preset.equalizer
      return
    }
    gains = words.compactMap { Double($0) }.filter(Self.range.contains)
    guard gains.count == 10, words.count == 10 else {
      let names = Self.presets.map(\.name)
      throw Failure.usage(
        "The equalizer takes ten gains from -12 to 12, or one of \(names.joined(separator: ", "))."
          + Wording.suggestion(for: text, among: names))
    }
  }

  package var presetName: String? { Self.presets.first { $0.equalizer == self }?.name }
  package var text: String { presetName ?? gains.map(Wording.decimal).joined(separator: " ") }
}
