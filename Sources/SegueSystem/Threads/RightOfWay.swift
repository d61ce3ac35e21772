/// Lets the song that is playing go before an import, which would otherwise fill a distant mount's
/// queue of requests, or its whole link.
package enum RightOfWay {
  private struct Claims {
    var count: Int = 0
    /// When the latest was made.
    var since: Double = 0
  }

  /// A claim lapses after this long, as its mount may be dead and the import's another.
  private static let longestSeconds: Double = 2
  private static let claims: Monitor<Claims> = Monitor(Claims())

  /// Holds back those who give way while `request` runs.
  package static func claim<Value>(for request: () throws -> Value) rethrows -> Value {
    claims.withLock { claims in
      claims.count += 1
      claims.since = Clock.now
    }
    defer { claims.update { $0.count -= 1 } }
    return try request()
  }

  /// Waits while there is a claim.
  package static func giveWay() {
    let seen = claims.current
    guard seen.count > 0 else { return }
    claims.wait(seconds: seen.since + longestSeconds - Clock.now, until: { $0.count == 0 })
  }
}
