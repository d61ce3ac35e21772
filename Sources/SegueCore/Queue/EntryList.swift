/// One place in the queue or in a playlist. The same song may fill many.
package struct Entry: Hashable, Sendable, BitwiseCopyable {
  package var id: Int
  package var song: Int

  package init(id: Int, song: Int) {
    self.id = id
    self.song = song
  }
}

/// Entries in order, kept in small immutable pages that copies of the list share. An edit makes only the pages it
/// touches anew, so it is as cheap to snapshot, undo and store an edit of a huge list as of a small one.
package struct EntryList: Sendable, RandomAccessCollection, Equatable {
  package final class Page: Sendable {
    package let entries: [Entry]
    fileprivate let ids: ClosedRange<Int>

    package init(_ entries: [Entry]) {
      self.entries = entries
      ids = (entries.lazy.map(\.id).min() ?? 0)...(entries.lazy.map(\.id).max() ?? 0)
    }
  }

  package static let pageSize: Int = 512

  package private(set) var pages: [Page]
  /// The position after each page's last entry.
  private var ends: [Int] = []

  package init(_ entries: [Entry] = []) { self.init(pages: Self.paged(entries)) }

  package init(pages: [Page]) {
    self.pages = pages.filter { !$0.entries.isEmpty }
    for page in self.pages { ends.append((ends.last ?? 0) + page.entries.count) }
  }

  package var startIndex: Int { 0 }
  package var endIndex: Int { ends.last ?? 0 }
  package var entries: [Entry] { pages.flatMap(\.entries) }

  package subscript(position: Int) -> Entry {
    let page = pageIndex(at: position)
    return pages[page].entries[position - start(ofPage: page)]
  }

  package static func == (left: EntryList, right: EntryList) -> Bool {
    left.count == right.count
      && (left.pages.elementsEqual(right.pages, by: ===) || left.elementsEqual(right))
  }

  package func position(of id: Int) -> Int? {
    for (number, page) in pages.enumerated() where page.ids.contains(id) {
      if let offset = page.entries.firstIndex(where: { $0.id == id }) {
        return start(ofPage: number) + offset
      }
    }
    return nil
  }

  package mutating func insert(_ new: [Entry], at position: Int) {
    guard !pages.isEmpty else {
      self = EntryList(new)
      return
    }
    let page = pageIndex(at: position)
    var entries = pages[page].entries
    entries.insert(contentsOf: new, at: position - start(ofPage: page))
    self = EntryList(pages: pages[..<page] + Self.paged(entries) + pages[(page + 1)...])
  }

  /// Takes entries out, and gives them in the order they had.
  @discardableResult
  package mutating func remove(_ ids: Set<Int>) -> [Entry] {
    guard let lowest = ids.min(), let highest = ids.max() else { return [] }
    let isWanted: (Entry) -> Bool = { $0.id >= lowest && $0.id <= highest && ids.contains($0.id) }
    var removed: [Entry] = []
    self = EntryList(
      pages: pages.map { page in
        guard page.ids.overlaps(lowest...highest), page.entries.contains(where: isWanted) else {
          return page
        }
        removed += page.entries.filter(isWanted)
        return Page(page.entries.filter { !isWanted($0) })
      })
    return removed
  }

  /// Puts entries side by side, the first of them at `position` or as near as the list allows.
  package mutating func move(_ ids: Set<Int>, to position: Int) {
    let moved = remove(ids)
    insert(moved, at: position.clamped(to: 0...count))
  }

  /// Moves each of some entries by one place, where there is room.
  package mutating func nudge(_ ids: Set<Int>, down: Bool) {
    var all = entries
    for index in down ? Array(all.indices.dropLast().reversed()) : Array(all.indices.dropFirst()) {
      let other = index + (down ? 1 : -1)
      if ids.contains(all[index].id), !ids.contains(all[other].id) { all.swapAt(index, other) }
    }
    self = EntryList(all)
  }

  private func start(ofPage page: Int) -> Int { page == 0 ? 0 : ends[page - 1] }

  private func pageIndex(at position: Int) -> Int {
    Swift.min(pages.count - 1, ends.partitionPoint(where: { $0 > position }))
  }

  private static func paged(_ entries: [Entry]) -> [Page] {
    let count = (entries.count + pageSize - 1) / pageSize
    return count == 0
      ? [] : entries.chunks(of: (entries.count + count - 1) / count).map { Page(Array($0)) }
  }
}
