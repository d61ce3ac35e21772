import SegueCore

extension PlayState {
  var glyph: String {
    switch self {
    case .playing: "▶"
    case .paused: "‖"
    case .waiting: "◌"
    case .stopped: "■"
    }
  }
}
