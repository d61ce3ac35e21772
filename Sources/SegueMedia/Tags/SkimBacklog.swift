import SegueCore
import SegueSystem

/// Hands out the files of some groups, and keeps what has been skimmed of a group until all of it
/// has been. Only the groups that are being read take memory.
struct SkimBacklog: Sendable {
  typealias Skims = [Result<Skim, Failure>]

  /// One file or more, of one group.
  struct Task {
    let groupNumber: Int
    let entries: ArraySlice<SongReader.Entry>
  }

  private struct OpenGroup {
    let sheets: NearbySheets
    var undoneCount: Int
    /// By the index of their first file.
    var done: [(index: Int, skims: Skims)] = []
  }

  /// From a local disk, a thread takes a whole album: sharing it would cost more than it gains.
  private static let nearTaskSize: Int = 32

  private let group: @Sendable (Int) -> SongReader.Group
  private var unopened: Range<Int>
  private var open: [Int: OpenGroup] = [:]
  /// Of the group that was opened last.
  private var untaken: ArraySlice<SongReader.Entry> = []
  private var taskSize: Int = 1

  /// A group without files is passed over.
  init(groupCount: Int, group: @escaping @Sendable (Int) -> SongReader.Group) {
    unopened = 0..<groupCount
    self.group = group
  }

  /// Nil when all have been handed out.
  mutating func takeTask() -> Task? {
    while untaken.isEmpty {
      guard let number = unopened.popFirst() else { return nil }
      let next = group(number)
      untaken = next.entries[...]
      if !untaken.isEmpty {
        open[number] = OpenGroup(sheets: next.sheets, undoneCount: untaken.count)
      }
    }
    let entries = untaken.prefix(taskSize)
    untaken = untaken.dropFirst(entries.count)
    return Task(groupNumber: unopened.lowerBound - 1, entries: entries)
  }

  /// Gives the task's group if that is now complete. `seconds` is how long a request took.
  mutating func complete(_ task: Task, with skims: Skims, seconds: Double)
    -> (skims: Skims, sheets: NearbySheets)?
  {
    taskSize = seconds < Pace.nearSeconds ? min(2 * taskSize, Self.nearTaskSize) : 1
    guard var group = open.removeValue(forKey: task.groupNumber) else { return nil }
    group.done.append((index: task.entries.startIndex, skims: skims))
    group.undoneCount -= skims.count
    guard group.undoneCount == 0 else {
      open[task.groupNumber] = group
      return nil
    }
    return (group.done.sorted { $0.index < $1.index }.flatMap(\.skims), group.sheets)
  }
}
