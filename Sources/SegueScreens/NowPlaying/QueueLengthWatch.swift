import SegueCore

/// Asks how long the queue is whenever it changes, with one question out at a time.
struct QueueLengthWatch: Sendable {
  private var queue: EntryList = EntryList()
  private var current: EntryID?
  private var isWaiting: Bool = false

  mutating func refresh(with status: PlayerStatus) -> [Request] {
    guard !isWaiting, status.queue != queue || status.entry != current else { return [] }
    queue = status.queue
    current = status.entry
    isWaiting = true
    return [.effect(.fetchQueueLength(queue, current: current))]
  }

  mutating func noteAnswer() {
    isWaiting = false
  }
}
