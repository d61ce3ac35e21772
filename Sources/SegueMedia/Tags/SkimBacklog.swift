import SegueCore

/// Hands out the files of some groups one by one, and keeps what has been skimmed of a group until
/// all of it has been. Only the groups that are being read take memory.
struct SkimBacklog: Sendable {
  struct Task {
    let groupNumber: Int
    fileprivate let index: Int
    let entry: SongReader.Entry
  }

  private struct OpenGroup {
    let group: SongReader.Group
    private(set) var skims: [Result<Skim, Failure>?]
    private var untaken: Range<Int>
    private var doneCount: Int = 0

    init(_ group: SongReader.Group) {
      self.group = group
      skims = Array(repeating: nil, count: group.entries.count)
      untaken = group.entries.indices
    }

    mutating func takeTask(as number: Int) -> Task? {
      untaken.popFirst().map { Task(groupNumber: number, index: $0, entry: group.entries[$0]) }
    }

    /// Says whether it was the last.
    mutating func complete(_ task: Task, with result: Result<Skim, Failure>) -> Bool {
      skims[task.index] = result
      doneCount += 1
      return doneCount == skims.count
    }
  }

  private var unopened: Range<Int>
  private let group: @Sendable (Int) -> SongReader.Group
  private var open: [Int: OpenGroup] = [:]

  /// A group without files is passed over.
  init(groupCount: Int, group: @escaping @Sendable (Int) -> SongReader.Group) {
    unopened = 0..<groupCount
    self.group = group
  }

  /// Nil when all have been handed out.
  mutating func takeTask() -> Task? {
    let latest = unopened.lowerBound - 1
    if let task = open[latest]?.takeTask(as: latest) { return task }
    guard let number = unopened.popFirst() else { return nil }
    open[number] = OpenGroup(group(number))
    return takeTask()
  }

  /// Gives the task's group if that is now complete.
  mutating func complete(_ task: Task, with result: Result<Skim, Failure>)
    -> (skims: [Result<Skim, Failure>], sheets: NearbySheets)?
  {
    guard open[task.groupNumber]?.complete(task, with: result) == true,
      let done = open.removeValue(forKey: task.groupNumber)
    else { return nil }
    return (done.skims.compactMap(\.self), done.group.sheets)
  }
}
