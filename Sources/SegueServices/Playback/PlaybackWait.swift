import SegueAudio
import SegueCore
import SegueSystem

/// Keeps a command from returning until its music has started, or is over, so that a failure
/// reaches whoever asked.
struct PlaybackWait {
  enum Goal {
    case firstSound
    case end
  }

  /// A song that takes longer than this to start is left to it, unless it is being downloaded.
  private static let startSeconds: Double = 1.5
  /// How often the engine is looked at before there is sound, and after.
  private static let startingPollSeconds: Double = 0.005
  private static let playingPollSeconds: Double = 0.5

  private let goal: Goal
  private let hearing: Hearing
  private let queue: QueueActor
  private let console: Console
  private var hasSounded: Bool = false
  /// How many of the hearing's failures the console has been warned of.
  private var warnedCount: Int = 0

  init(for goal: Goal, of hearing: Hearing, queue: QueueActor, console: Console) {
    self.goal = goal
    self.hearing = hearing
    self.queue = queue
    self.console = console
  }

  mutating func run() throws {
    queue.engine.waitForOrders()
    let startDeadline = Clock.now + Self.startSeconds
    while true {
      let record = nextRecord()
      let status = queue.engine.status
      hasSounded = hasSounded || status.hasSounded
      try passOnFailures(of: record)
      try giveUpIfPointless(status)
      console.showProgress(status.waitingReason?.text.capitalized ?? "")
      if record.isOver { return }

      let isSlowToStart = Clock.now > startDeadline && !isShowingDownload(status)
      if goal == .firstSound, hasSounded || isSlowToStart { return }
    }
  }

  private func nextRecord() -> HearingRecord {
    let seconds = hasSounded ? Self.playingPollSeconds : Self.startingPollSeconds
    // A failure that is being held back is no news.
    let knownCount = hasSounded ? warnedCount : hearing.current.failures.count
    hearing.wait(seconds: seconds) { $0.isOver || $0.failures.count > knownCount }
    return hearing.current
  }

  /// Failures are warnings while the music may go on. The last one is held back until there has
  /// been sound, since it is the command's own error if there never is.
  private mutating func passOnFailures(of record: HearingRecord) throws {
    let new = record.failures.dropFirst(warnedCount)
    let holdsLastBack = record.isOver || !hasSounded
    for failure in holdsLastBack ? new.dropLast() : new {
      console.warn(failure.message)
      warnedCount += 1
    }
    if record.isOver, !record.failures.isEmpty {
      throw new.last ?? Failure.unplayed(count: warnedCount)
    }
  }

  private func giveUpIfPointless(_ status: EngineStatus) throws {
    guard let reason = reasonToGiveUp(status) else { return }
    if goal == .end { try queue.ask { _ = try $0.carryOut(.control(.stop)) } }
    throw Failure(reason, kind: .soundServer)
  }

  private func reasonToGiveUp(_ status: EngineStatus) -> String? {
    // Once `play --wait` is under way, it sits out a server's restart.
    let isUnderWay = goal == .end && hasSounded
    if !isUnderWay, status.state == .waiting, let problem = status.soundProblem { return problem }
    if goal == .end, console.hasLeft() { return "Stopped" }
    return nil
  }

  private func isShowingDownload(_ status: EngineStatus) -> Bool {
    guard case .downloading = status.waitingReason else { return false }
    return !console.hasLeft()
  }
}

extension Failure {
  static func unplayed(count: Int) -> Failure {
    Failure("\(Wording.count(count, "item")) could not be played")
  }
}
