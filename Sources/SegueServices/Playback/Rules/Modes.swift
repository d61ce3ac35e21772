import SegueAudio
import SegueCore

/// The playback settings that last from one run to the next.
struct Modes: Equatable, Sendable {
  static let volumes: ClosedRange<Double> = 0...100

  var effects: Effects = Effects()
  var stream: StreamSettings = StreamSettings()
  var repeatMode: RepeatMode = .off
  var autoplays: Bool = false
}
