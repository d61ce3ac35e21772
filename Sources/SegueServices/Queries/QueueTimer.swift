import SegueCore
import SegueStore
import SegueSystem

/// Adds up the lengths of a queue's songs. After an edit, it reads only the pages that are new.
package final class QueueTimer: Sendable {
  private struct TimedPage {
    /// Holding it keeps its identity from going to another.
    let page: EntryList.Page
    let seconds: Double
  }

  private let library: Library
  private let known: Monitor<[ObjectIdentifier: TimedPage]> = Monitor([:])

  package init(library: Library) {
    self.library = library
  }

  package func length(of queue: EntryList, at current: EntryID?) throws -> QueueLength {
    let earlier = known.current
    var timed: [ObjectIdentifier: TimedPage] = [:]
    var length = QueueLength()
    // Without a current entry, all of it is to come.
    var heardCount = current.flatMap(queue.position(of:)).map { $0 + 1 } ?? 0
    try library.read { database in
      for page in queue.pages {
        let id = ObjectIdentifier(page)
        let holdsCurrent = (1...page.entries.count).contains(heardCount)
        if let same = earlier[id], !holdsCurrent {
          timed[id] = same
          length.total += same.seconds
          if heardCount <= 0 { length.toCome += same.seconds }
        } else {
          let durations = try page.entries.map { try database.songs.duration(of: $0.song) }
          let seconds = Self.sum(durations[...])
          if !durations.contains(nil) { timed[id] = TimedPage(page: page, seconds: seconds) }
          length.total += seconds
          length.toCome += Self.sum(durations.dropFirst(max(0, heardCount)))
        }
        heardCount -= page.entries.count
      }
    }
    known.withLock { $0 = timed }
    return length
  }

  private static func sum(_ durations: ArraySlice<Double?>) -> Double {
    durations.compactMap(\.self).reduce(0, +)
  }
}
