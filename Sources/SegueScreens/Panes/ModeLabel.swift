import SegueCore

/// A setting of the player in a word or two, such as "repeat all". A click on it changes it.
struct ModeLabel {
  private let text: String
  private let isActive: Bool
  private let commandLine: String

  private init(_ text: String, isActive: Bool = true, click commandLine: String) {
    self.text = text
    self.isActive = isActive
    self.commandLine = commandLine
  }

  /// The modes that are not as usual, and the volume. `inFull` names shuffle and repeat even when
  /// they are off.
  static func all(with surroundings: Surroundings, inFull: Bool) -> [ModeLabel] {
    let status = surroundings.status
    var labels: [ModeLabel] = []
    switch status.sleep {
    case .at(let time):
      let left = Wording.span(time - surroundings.now)
      labels.append(ModeLabel("sleep \(left)", click: ScreenCommand.showSleep.rawValue))
    case .endOfSong:
      labels.append(ModeLabel("sleep after song", click: ScreenCommand.showSleep.rawValue))
    case nil:
      break
    }
    if status.effects.speed != 1 {
      labels.append(ModeLabel(Wording.decimal(status.effects.speed) + "×", click: "speed 1"))
    }
    if status.shuffleMode == .albums {
      labels.append(ModeLabel("shuffle albums", click: "shuffle"))
    } else if status.isShuffled {
      labels.append(ModeLabel(inFull ? "shuffle on" : "shuffle", click: "shuffle"))
    } else if inFull {
      labels.append(ModeLabel("shuffle off", isActive: false, click: "shuffle"))
    }
    let repeats = status.repeatMode != .off
    if repeats || inFull {
      let text = "repeat \(status.repeatMode.rawValue)"
      labels.append(ModeLabel(text, isActive: repeats, click: "repeat"))
    }
    if status.autoplays { labels.append(ModeLabel("autoplay", click: "autoplay")) }
    let volume = status.isMuted ? "muted" : "vol \(status.volume)%"
    labels.append(ModeLabel(volume, isActive: status.isMuted, click: "mute"))
    return labels
  }

  /// Gives the cells that it took, which are none unless all of it fits.
  func draw(
    in rect: Rect, on grid: inout CellGrid, _ palette: Palette, _ alignment: CellGrid.Alignment
  ) -> Rect {
    guard text.count <= rect.width else { return .zero }
    let used = grid.put(text, isActive ? palette.accent : palette.muted, in: rect, alignment)
    grid.makeClickable(used, as: .commandLine(commandLine))
    return used
  }
}
