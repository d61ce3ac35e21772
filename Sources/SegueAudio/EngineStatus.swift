import SegueCore

/// What is audible. Times are on the sink's clock, which for a sound server is `Clock.now`.
package struct EngineStatus: Sendable {
  package var state: PlayState = .stopped
  package var waitingReason: WaitingReason?
  /// Why there is no sound server or device to play to, while there is none.
  package var soundProblem: String?
  /// Whether anything has been heard since the last `load`.
  package var hasSounded: Bool = false
  package var duration: Double?
  package var broadcast: Broadcast?
  var anchor: Anchor = .resting(at: 0)
  var timeline: Timeline = Timeline()

  /// In seconds from the start of the track's span.
  package func position(at time: Double) -> Double {
    anchor.position(at: time)
  }

  /// A level from 0 to 1 for each band, lowest first.
  package func spectrum(at time: Double, bands: Int) -> [Float] {
    let elapsed = anchor.secondsElapsed(at: time)
    guard state == .playing,
      let sound = timeline.monoSound(after: elapsed, frames: Spectrum.frames)
    else {
      return Array(repeating: 0, count: bands)
    }
    return Spectrum.levels(of: sound, bands: bands)
  }

  /// Whether anything but the passing of time sets the two apart.
  func hasNews(since old: EngineStatus) -> Bool {
    state != old.state
      || waitingReason != old.waitingReason
      || soundProblem != old.soundProblem
      || hasSounded != old.hasSounded
      || duration != old.duration
      || broadcast != old.broadcast
  }
}

extension EngineStatus {
  /// The position at one time, from which later ones follow without asking the sink.
  struct Anchor: Sendable {
    var position: Double
    var time: Double
    var speed: Double
    /// The position up to which the sink has been given sound, and past which it cannot run.
    var limit: Double

    static func resting(at position: Double) -> Anchor {
      Anchor(position: position, time: 0, speed: 0, limit: position)
    }

    func secondsElapsed(at now: Double) -> Double {
      max(0, now - time)
    }

    func position(at now: Double) -> Double {
      let unlimited = position + secondsElapsed(at: now) * speed
      return min(unlimited, max(position, limit))
    }
  }
}
