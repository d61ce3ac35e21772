import SegueCore

/// Bars that show how loud each band of the sound is.
struct SpectrumPane: Sendable {
  static let secondsPerFrame: Double = 0.05
  /// The share of its full height that a bar sinks by in one frame.
  private static let fallPerFrame: Float = 0.06
  /// A bar and the gap after it.
  private static let columnsPerBand: Int = 2
  /// By how many eighths of the cell they fill.
  private static let blocks: [Unicode.Scalar] = Array(" ▁▂▃▄▅▆▇█".unicodeScalars)
  private static let stepsPerCell: Int = 8

  private(set) var isOn: Bool
  /// From 0 to 1, the lowest band first.
  private var levels: [Float] = []

  init(isOn: Bool) {
    self.isOn = isOn
  }

  static func bands(in rect: Rect) -> Int {
    (rect.width + 1) / columnsPerBand
  }

  mutating func toggle() -> [Request] {
    isOn.toggle()
    return [.remember(.spectrum, SavedSettings.value(isOn: isOn))]
  }

  /// Bars rise at once and sink slowly, except into silence.
  mutating func receive(_ new: [Float]) {
    let isSilent = !new.contains { $0 > 0 }
    if isSilent || new.count != levels.count {
      levels = new
    } else {
      levels = zip(new, levels).map { level, old in max(level, old - Self.fallPerFrame) }
    }
  }

  func draw(in rect: Rect, on grid: inout CellGrid, _ palette: Palette) {
    for (band, level) in levels.prefix(Self.bands(in: rect)).enumerated() {
      // The lowest step always shows, so that a silent band can still be seen.
      let steps = max(1, Int(level * Float(rect.height * Self.stepsPerCell)))
      let x = rect.x + band * Self.columnsPerBand
      for row in 0..<rect.height {
        let filled = (steps - row * Self.stepsPerCell).clamped(to: 0...Self.stepsPerCell)
        let cell = Rect(x: x, y: rect.bottom - 1 - row, width: 1, height: 1)
        grid.fill(cell, with: Self.blocks[filled], palette.accent)
      }
    }
  }
}
