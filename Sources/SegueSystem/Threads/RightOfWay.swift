/// Lets the song that is playing go before an import, which would otherwise fill a distant mount's
/// queue of requests, or its whole link.
package enum RightOfWay {
  private struct Claims {
    /// When each of those that are under way lapses.
    var lapses: [Double] = []
    var lingeringUntil: Double = 0

    /// Until when others hold back.
    var end: Double { lapses.reduce(lingeringUntil, max) }
  }

  /// A claim lapses after this long, as its mount may be dead and the import's another.
  private static let longestSeconds: Double = 2
  /// A slow request is mostly followed by another, so its claim outlasts it by this long.
  private static let lingeringSeconds: Double = 0.05
  private static let claims: Monitor<Claims> = Monitor(Claims())

  /// Holds back those who give way while `request` runs.
  package static func claim<Value>(for request: () throws -> Value) rethrows -> Value {
    let started = Clock.now
    let lapse = started + longestSeconds
    claims.withLock { $0.lapses.append(lapse) }
    defer {
      let now = Clock.now
      let wasSlow = now - started >= Pace.nearSeconds
      claims.update { claims in
        if let index = claims.lapses.firstIndex(of: lapse) { claims.lapses.remove(at: index) }
        if wasSlow { claims.lingeringUntil = now + lingeringSeconds }
      }
    }
    return try request()
  }

  /// Waits while there is a claim.
  package static func giveWay() {
    while case let end = claims.withLock({ $0.end }), end > Clock.now {
      claims.wait(seconds: end - Clock.now, until: { $0.end != end })
    }
  }
}
