import SegueCore

/// What a terminal has said of itself. Variables such as KITTY_WINDOW_ID cannot tell, since a
/// terminal inherits them from the one that it was started in.
struct TerminalAbilities: Equatable, Sendable {
  private static let sixelFeature: Int = 4
  /// These draw iTerm2's pictures, which no question asks about.
  private static let namesWithITermPictures: [String] = ["iTerm2", "WezTerm"]

  private(set) var hasTrueColour: Bool = false
  private var hasSixel: Bool = false
  private var hasKittyPictures: Bool = false
  /// With its version.
  private var name: String = ""

  /// The best way to draw pictures. Sixels need the size of a cell in pixels.
  func pictureMode(knowsCellSize: Bool) -> CoverMode {
    // It offers sixels whether or not the terminal around it has them.
    if name.hasPrefix("tmux") { return .blocks }
    if Self.namesWithITermPictures.contains(where: name.hasPrefix) { return .iterm }
    if hasKittyPictures { return .kitty }
    return hasSixel && knowsCellSize ? .sixel : .blocks
  }

  /// Takes a sequence or a string without its ESC, and passes over one that answers nothing.
  mutating func learn(from answer: String) {
    if answer.hasPrefix("[?"), answer.hasSuffix("c") {
      hasSixel = answer.sequenceParameters.dropFirst().contains(Self.sixelFeature)
    } else if answer.hasPrefix("P>|") {
      name = String(answer.dropFirst("P>|".count))
    } else if answer.hasPrefix("_Gi=\(Escape.kittyQuestionID);") {
      hasKittyPictures = answer.hasSuffix(";OK")
    } else if answer.hasPrefix("P1$r") {
      hasTrueColour = answer.sequenceParameters.suffix(3) == Escape.trialColour[...]
    }
  }
}
