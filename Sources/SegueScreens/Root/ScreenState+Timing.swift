import SegueCore

/// When the next frame is to be drawn.
extension ScreenState {
  /// A frame is due just after its moment, so that it does not come just before.
  private static let wakingMargin: Double = 0.005
  private static let secondsPerSleepTimerFrame: Double = 10
  private static let secondsForList: Double = 0.04
  private static let secondsForPreview: Double = 0.008

  /// How long after a key its frame may wait for an answer that is about to replace what is on the
  /// screen, so that the two are drawn as one. A slow preview must not slow the selection down.
  package var secondsToAwaitAnswer: Double {
    if tabs.list.page.isAwaited || !commands.isEmpty { return Self.secondsForList }
    return tabs.list.preview?.isAwaited == true ? Self.secondsForPreview : 0
  }

  /// How many bands of spectrum are on view.
  package var spectrumBands: Int {
    guard tabs.current == .playing, !isFilledByVideo else { return 0 }
    return tabs.nowPlaying.spectrumBands(in: layout.body, with: surroundings)
  }

  /// The seconds until the screen changes by itself, if it will.
  package var nextChange: Double? {
    let untilMessageGoes = footer.expiry.map { $0 - surroundings.now }
    return [untilMessageGoes, untilPlayerChanges].compactMap { $0 }.min()
  }

  private var untilPlayerChanges: Double? {
    let status = surroundings.status
    guard status.state == .playing else {
      guard case .at = status.sleep else { return nil }
      return Self.secondsPerSleepTimerFrame
    }
    if spectrumBands > 0 { return SpectrumPane.secondsPerFrame }
    var next = status.position.rounded(.down) + 1
    let lyrics = tabs.nowPlaying.lyrics
    if tabs.current == .playing, let line = lyrics.timeOfLine(after: status.position) {
      next = min(next, line)
    }
    return (next - status.position) / status.effects.speed + Self.wakingMargin
  }
}
