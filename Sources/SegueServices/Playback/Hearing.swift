import SegueCore
import SegueSystem

/// How the playing of a queue has gone so far, for a command that waits for it.
struct HearingRecord: Sendable {
  var failures: [Failure] = []
  var isOver: Bool = false
}

typealias Hearing = Monitor<HearingRecord>

/// The commands that are waiting. One that lets go of its hearing has left.
struct Audience {
  private struct Member {
    weak var hearing: Hearing?
  }

  private var members: [Member] = []

  mutating func join(isOver: Bool) -> Hearing {
    let hearing = Hearing(HearingRecord(isOver: isOver))
    members.removeAll { $0.hearing == nil }
    members.append(Member(hearing: hearing))
    return hearing
  }

  func report(_ failure: Failure) {
    for member in members {
      member.hearing?.update { $0.failures.append(failure) }
    }
  }

  mutating func dismiss() {
    for member in members {
      member.hearing?.update { $0.isOver = true }
    }
    members = []
  }
}
