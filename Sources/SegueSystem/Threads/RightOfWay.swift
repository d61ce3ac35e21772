/// Lets the song that is playing go before an import, which would otherwise fill a distant mount's
/// queue of requests, or its whole link.
package enum RightOfWay {
  /// A claim lapses after this long, as its mount may be dead and the import's another.
  private static let longestSeconds: Double = 2
  /// A slow request is mostly followed by another, so its claim outlasts it by this long.
  private static let lingeringSeconds: Double = 0.05
  /// Until when others hold back.
  private static let lapse: Monitor<Double> = Monitor(0)

  /// Holds back those who give way while `request` runs.
  package static func claim<Value>(for request: () throws -> Value) rethrows -> Value {
    let started = Clock.now
    let earlier = lapse.withLock { exchange(&$0, with: started + longestSeconds) }
    defer {
      let now = Clock.now
      let wasSlow = now - started >= Pace.nearSeconds
      let lingering = now + lingeringSeconds
      lapse.update { $0 = wasSlow ? lingering : min(earlier, lingering) }
    }
    return try request()
  }

  /// Waits while there is a claim.
  package static func giveWay() {
    while case let seen = lapse.current, seen > Clock.now {
      lapse.wait(seconds: seen - Clock.now, until: { $0 != seen })
    }
  }
}
