import SegueCore

/// A slider for each band, heard as it moves.
struct EqualizerPanel: Dialog {
  private static let width: Int = 64
  private static let height: Int = 17
  private static let decibelsPerStep: Double = 1

  private var equalizer: Equalizer
  private var selectedBand: Int = 0

  init(_ equalizer: Equalizer) {
    self.equalizer = equalizer
  }

  mutating func press(
    _ key: Key, in area: DialogArea, with surroundings: Surroundings
  ) -> [Request] {
    let before = equalizer
    switch key {
    case .special(.enter), .character("E"), .character("q"): return [.closeDialog]
    case .special(.left), .character("h"): selectBand(selectedBand - 1)
    case .special(.right), .character("l"): selectBand(selectedBand + 1)
    case .special(.up), .character("k"): adjustGain(by: Self.decibelsPerStep)
    case .special(.down), .character("j"): adjustGain(by: -Self.decibelsPerStep)
    case .special(.tab): chooseNextPreset()
    case .character("0"): equalizer = .flat
    case .special, .character, .control, .alt: break
    }
    return equalizer == before ? [] : [.perform(.playback(.equalizer(equalizer)))]
  }

  func draw(in area: DialogArea, on grid: inout CellGrid, _ palette: Palette) {
    let inside = grid.drawBox(
      area.room.centred(width: Self.width, height: Self.height),
      title: "Equalizer: " + (equalizer.presetName ?? "custom"),
      footer: "Arrows adjust · Tab presets · 0 flat · Esc closes",
      palette
    )
    var column = inside
    column.width = inside.width / equalizer.gains.count
    for band in equalizer.gains.indices {
      drawSlider(of: band, in: column, on: &grid, palette)
      column.x += column.width
    }
  }

  private mutating func selectBand(_ band: Int) {
    selectedBand = band.clamped(to: 0...(equalizer.gains.count - 1))
  }

  private mutating func adjustGain(by decibels: Double) {
    let gain = equalizer.gains[selectedBand] + decibels
    equalizer.gains[selectedBand] = gain.clamped(to: Equalizer.range)
  }

  private mutating func chooseNextPreset() {
    let presets = Equalizer.presets.map(\.equalizer)
    let next = presets.firstIndex(of: equalizer).map { $0 + 1 } ?? 0
    equalizer = presets[next % presets.count]
  }

  /// The gain at the top, the frequency at the bottom, and between them the track with its knob.
  private func drawSlider(
    of band: Int, in rect: Rect, on grid: inout CellGrid, _ palette: Palette
  ) {
    let gain = equalizer.gains[band]
    let isSelected = band == selectedBand
    let style = isSelected ? palette.accent.bold : palette.text
    grid.put((gain > 0 ? "+" : "") + Wording.decimal(gain), style, in: rect.row(0), .centre)

    // In rows from the middle of the track.
    let reach = max(0, rect.height - 3) / 2
    let knob = Int((gain / Equalizer.range.upperBound * Double(reach)).rounded(.awayFromZero))
    let filled = min(0, knob)...max(0, knob)
    for level in -reach...reach {
      let row = rect.row(1 + reach - level)
      if filled.contains(level) {
        grid.put(level == knob ? "●" : "┃", style, in: row, .centre)
      } else {
        grid.put("│", palette.muted, in: row, .centre)
      }
    }

    let hertz = Int(Equalizer.frequencies[band])
    let frequency = hertz >= 1000 ? "\(hertz / 1000)k" : String(hertz)
    let frequencyStyle = isSelected ? palette.selected(palette.text) : palette.muted
    grid.put(frequency, frequencyStyle, in: rect.row(rect.height - 1), .centre)
  }
}
