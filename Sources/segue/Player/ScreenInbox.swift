import SegueCore
import SegueScreens
import SegueSystem

/// What other threads have for the screen's.
final class ScreenInbox: Sendable {
  struct Mail {
    var events: [Event] = []
    /// All that has changed in the library since the mail was last taken.
    var libraryChanges: ChangeSet = []
    var ending: ScreenSession.Ending?
  }

  /// With more events waiting than this, the screen is suspended or stuck.
  private static let longBacklog: Int = 200

  /// Rings for all mail, and whenever else the screen should be drawn again.
  let doorbell: Doorbell = Doorbell()
  /// Rings for the ending alone.
  let endBell: Doorbell = Doorbell()
  private let mail: Monitor<Mail> = Monitor(Mail())

  var isEnded: Bool { mail.withLock { $0.ending != nil } }

  func post(_ event: Event) {
    deliver { mail in
      if mail.events.count > Self.longBacklog {
        mail.events.removeAll(where: \.isSoonSuperseded)
      }
      mail.events.append(event)
    }
  }

  func pass(_ notice: Notice) {
    switch notice {
    case .playerChanged: doorbell.ring()
    case .libraryChanged(let changes): deliver { $0.libraryChanges.formUnion(changes) }
    case .progress(let work): post(.progress(work))
    case .message(let text, let isError): post(.message(text, isError: isError))
    case .question(let question): post(.question(question))
    }
  }

  /// The first ending is the one that counts.
  func end(_ ending: ScreenSession.Ending) {
    deliver { mail in
      if mail.ending == nil { mail.ending = ending }
    }
    endBell.ring()
  }

  /// Empties the inbox of all but its ending.
  func take() -> Mail {
    doorbell.reset()
    return mail.withLock { mail in
      let taken = mail
      mail = Mail(ending: taken.ending)
      return taken
    }
  }

  private func deliver(_ change: (inout Mail) -> Void) {
    mail.withLock(change)
    doorbell.ring()
  }
}

extension Event {
  /// Whether only the latest of its kind matters.
  fileprivate var isSoonSuperseded: Bool {
    if case .progress = self { return true }
    if case .message = self { return true }
    return false
  }

  static func warning(_ error: any Error) -> Event {
    .message(Failure(error).message, isError: true)
  }
}
