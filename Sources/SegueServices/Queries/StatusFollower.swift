import SegueCore
import SegueSystem

/// Prints the status whenever it changes, until whoever asked goes away.
struct StatusFollower {
  /// How often it looks whether they have, when nothing changes.
  private static let idleSeconds: Double = 30

  let queue: QueueActor
  let notices: Notices
  let format: String?
  let console: Console

  func run() throws {
    let changes = Monitor(0)
    let subscription = notices.subscribe { notice in
      if notice == .playerChanged { changes.update { $0 += 1 } }
    }
    defer { withExtendedLifetime(subscription) {} }

    var lastLine: String?
    var lastStatus: PlayerStatus?
    while !console.hasLeft() {
      let seen = changes.current
      let status = queue.status
      let line = try line(for: status)
      var timeless = status
      timeless.position = 0

      // A template says exactly what is wanted. Otherwise the mere passing of time is no news.
      let followsTemplate = format != nil && !console.wantsJSON
      let isNews = followsTemplate ? line != lastLine : timeless != lastStatus
      if isNews { try console.write(line + "\n") }
      lastLine = line
      lastStatus = timeless
      changes.wait(seconds: secondsUntilNextLook(at: status)) { $0 != seen }
    }
  }

  private func line(for status: PlayerStatus) throws -> String {
    if console.wantsJSON { return status.json.text }
    return try format.map(status.formatted) ?? status.line
  }

  /// A template that shows the position is due again just after the next whole second.
  private func secondsUntilNextLook(at status: PlayerStatus) -> Double {
    let showsPosition = format?.contains("{position}") == true
    guard showsPosition, status.state == .playing else { return Self.idleSeconds }
    let justAfterNextSecond = status.position.rounded(.down) + 1.01
    return (justAfterNextSecond - status.position) / status.effects.speed
  }
}
