import SegueCore

/// Ten sliders, heard as they move.
struct EqualizerPanel: Sendable {
  var equalizer: Equalizer
  var band: Int = 0
}

extension ScreenState {
  mutating func press(_ key: Key, in open: EqualizerPanel) {
    var panel = open
    let (gain, presets) = (panel.equalizer.gains[panel.band], Equalizer.presets)
    switch key {
    case .special(.enter), .character("E"), .character("q"): return
    case .special(.left), .character("h"): panel.band = max(0, panel.band - 1)
    case .special(.right), .character("l"): panel.band = min(9, panel.band + 1)
    case .special(.up), .character("k"):
      panel.equalizer.gains[panel.band] = (gain + 1).clamped(to: Equalizer.range)
    case .special(.down), .character("j"):
      panel.equalizer.gains[panel.band] = (gain - 1).clamped(to: Equalizer.range)
    case .special(.tab):
      panel.equalizer =
        presets[
          ((presets.firstIndex { $0.equalizer == panel.equalizer } ?? -1) + 1) % presets.count
        ].equalizer
    case .character("0"): panel.equalizer = .flat
    default: break
    }
    if panel.equalizer != open.equalizer { run(.playback(.equalizer(panel.equalizer))) }
    dialog = .equalizer(panel)
  }

  func draw(_ panel: EqualizerPanel, in room: Rect, on grid: inout CellGrid) {
    let title = "Equalizer: " + (panel.equalizer.presetName ?? "custom")
    let inside = grid.drawBox(
      room.centred(width: 64, height: 17), title: title,
      footer: "Arrows adjust · Tab presets · 0 flat · Esc closes",
      palette)
    let reach = max(0, inside.height - 3) / 2
    for (band, gain) in panel.equalizer.gains.enumerated() {
      let column = Rect(
        x: inside.x + band * (inside.width / 10), y: inside.y, width: inside.width / 10,
        height: inside.height)
      let style = band == panel.band ? palette.accent.bold : palette.text
      let level = Int((gain / Equalizer.range.upperBound * Double(reach)).rounded(.awayFromZero))
      grid.put((gain > 0 ? "+" : "") + Wording.decimal(gain), style, in: column.row(0), .centre)
      for step in -reach...reach {
        let isFilled = (min(0, level)...max(0, level)).contains(step)
        grid.put(
          step == level ? "●" : isFilled ? "┃" : "│", isFilled ? style : palette.muted,
          in: column.row(1 + reach - step), .centre)
      }
      let hertz = Int(Equalizer.frequencies[band])
      grid.put(
        hertz >= 1000 ? "\(hertz / 1000)k" : String(hertz),
        band == panel.band ? palette.selected(palette.text) : palette.muted,
        in: column.row(inside.height - 1), .centre)
    }
  }
}
