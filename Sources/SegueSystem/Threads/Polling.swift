import CSystem
import Glibc
import SegueCore

/// What has happened to a descriptor that was waited on.
package struct InputState: Sendable {
  /// Whether reading would not block, which also holds once the other end has gone.
  package let isReady: Bool
  package let hasHungUp: Bool

  fileprivate init(events: Int16) {
    isReady = events != 0
    hasHungUp = events & Int16(POLLHUP | POLLERR | POLLNVAL) != 0
  }
}

/// Waits until some of the descriptors are ready, and gives the state of each, in their order. None
/// may be ready after a signal, or after `seconds`, of which at most a day counts.
package func waitForInput(_ descriptors: [Int32], seconds: Double?) -> [InputState] {
  let longestWait: Double = 24 * 60 * 60
  let noTimeout: Int32 = -1
  let milliseconds = seconds.map { Int32(($0.clamped(to: 0...longestWait) * 1000).rounded(.up)) }
  var requests = descriptors.map { pollfd(fd: $0, events: Int16(POLLIN), revents: 0) }
  poll(&requests, nfds_t(requests.count), milliseconds ?? noTimeout)
  return requests.map { InputState(events: $0.revents) }
}

/// A descriptor that becomes readable when any thread rings it, to end a `waitForInput`.
package final class Doorbell: Sendable {
  package let descriptor: Int32 = eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK))

  package init() {}

  deinit { close(descriptor) }

  package func ring() { eventfd_write(descriptor, 1) }

  /// Forgets the rings so far.
  package func reset() {
    var rings: eventfd_t = 0
    eventfd_read(descriptor, &rings)
  }
}
