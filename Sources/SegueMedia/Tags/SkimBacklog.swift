import SegueCore
import SegueSystem

/// Hands out the files of some groups, and keeps what has been skimmed of a group until all of it
/// has been. Only the groups that are being read take memory.
struct SkimBacklog: Sendable {
  typealias Skims = [Result<Skim, Failure>]

  /// One file or more, of one group.
  struct Share {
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
  private static let nearShareSize: Int = 32

  private let group: @Sendable (Int) -> SongReader.Group
  private var unopened: Range<Int>
  private var open: [Int: OpenGroup] = [:]
  /// Of the group that was opened last.
  private var untaken: ArraySlice<SongReader.Entry> = []
  private var shareSize: Int = 1

  /// A group without files is passed over.
  init(groupCount: Int, group: @escaping @Sendable (Int) -> SongReader.Group) {
    unopened = 0..<groupCount
    self.group = group
  }

  /// Nil when all have been handed out.
  mutating func takeShare() -> Share? {
    while untaken.isEmpty {
      guard let number = unopened.popFirst() else { return nil }
      let next = group(number)
      untaken = next.entries[...]
      if !untaken.isEmpty {
        open[number] = OpenGroup(sheets: next.sheets, undoneCount: untaken.count)
      }
    }
    let entries = untaken.prefix(shareSize)
    untaken = untaken.dropFirst(entries.count)
    return Share(groupNumber: unopened.lowerBound - 1, entries: entries)
  }

  /// Gives the share's group if that is now complete. `seconds` is how long a request took.
  mutating func complete(_ share: Share, with skims: Skims, seconds: Double)
    -> (skims: Skims, sheets: NearbySheets)?
  {
    shareSize = seconds < Pace.nearSeconds ? min(2 * shareSize, Self.nearShareSize) : 1
    guard var group = open.removeValue(forKey: share.groupNumber) else { return nil }
    group.done.append((index: share.entries.startIndex, skims: skims))
    group.undoneCount -= skims.count
    guard group.undoneCount == 0 else {
      open[share.groupNumber] = group
      return nil
    }
    return (group.done.sorted { $0.index < $1.index }.flatMap(\.skims), group.sheets)
  }
}
