/// One item of the queue or of a playlist. The same song may be in many.
package struct Entry: Hashable, Sendable, BitwiseCopyable {
  package var id: EntryID
  package var song: SongID

  package init(id: EntryID, song: SongID) {
    self.id = id
    self.song = song
  }
}

/// Entries in order, kept in small immutable pages that copies of the list share. An edit makes
/// only the pages it touches anew, so it is as cheap to snapshot, undo and store an edit of a huge
/// list as of a small one.
package struct EntryList: Sendable, RandomAccessCollection, Equatable {
  package final class Page: Sendable {
    package let entries: [Entry]
    /// From the lowest id to the highest, so that a search can pass most pages by. Nil if empty.
    private let idRange: ClosedRange<EntryID>?

    package init(_ entries: [Entry]) {
      self.entries = entries
      idRange = EntryList.range(of: entries.lazy.map { $0.id })
    }

    fileprivate func mayHold(_ ids: ClosedRange<EntryID>) -> Bool {
      idRange?.overlaps(ids) ?? false
    }
  }

  package static let pageSize: Int = 512

  /// None of them is empty.
  package let pages: [Page]
  /// The position after each page's last entry.
  private let pageEnds: [Int]

  package init(_ entries: [Entry] = []) {
    self.init(pages: Self.pages(of: entries))
  }

  package init(pages: [Page]) {
    self.pages = pages.filter { !$0.entries.isEmpty }
    var end = 0
    pageEnds = self.pages.map { page in
      end += page.entries.count
      return end
    }
  }

  package var startIndex: Int { 0 }
  package var endIndex: Int { pageEnds.last ?? 0 }
  package var entries: [Entry] { pages.flatMap(\.entries) }

  package subscript(position: Int) -> Entry {
    let page = pageIndex(at: position)
    return pages[page].entries[position - start(ofPage: page)]
  }

  package static func == (left: EntryList, right: EntryList) -> Bool {
    guard left.count == right.count else { return false }
    let sharesAllPages = left.pages.elementsEqual(right.pages, by: ===)
    return sharesAllPages || left.elementsEqual(right)
  }

  package func position(of id: EntryID) -> Int? {
    for (index, page) in pages.enumerated() where page.mayHold(id...id) {
      if let offset = page.entries.firstIndex(where: { $0.id == id }) {
        return start(ofPage: index) + offset
      }
    }
    return nil
  }

  package mutating func insert(_ new: [Entry], at position: Int) {
    guard !pages.isEmpty else {
      self = EntryList(new)
      return
    }
    let index = pageIndex(at: position)
    var entries = pages[index].entries
    entries.insert(contentsOf: new, at: position - start(ofPage: index))
    var newPages = pages
    newPages.replaceSubrange(index...index, with: Self.pages(of: entries))
    self = EntryList(pages: newPages)
  }

  /// Takes entries out, and gives them in the order they had.
  @discardableResult
  package mutating func remove(_ ids: Set<EntryID>) -> [Entry] {
    guard let idRange = Self.range(of: ids) else { return [] }
    // The range is much quicker to ask than the set.
    func isRemoved(_ entry: Entry) -> Bool {
      idRange.contains(entry.id) && ids.contains(entry.id)
    }

    var removed: [Entry] = []
    var newPages = pages
    for (index, page) in pages.enumerated() where page.mayHold(idRange) {
      let taken = page.entries.filter(isRemoved)
      guard !taken.isEmpty else { continue }
      removed += taken
      newPages[index] = Page(page.entries.filter { !isRemoved($0) })
    }
    self = EntryList(pages: newPages)
    return removed
  }

  /// Puts entries side by side, the first of them at `position` or as near as the list allows.
  package mutating func move(_ ids: Set<EntryID>, to position: Int) {
    let moved = remove(ids)
    insert(moved, at: position.clamped(to: 0...count))
  }

  /// Moves each of some entries by one position, where there is room.
  package mutating func nudge(_ ids: Set<EntryID>, down: Bool) {
    var changed: [Int: Entry] = [:]
    // Those in front move first, and so make room for those behind them.
    let positions = positions(of: ids)
    for position in down ? positions.reversed() : positions {
      let target = down ? position + 1 : position - 1
      guard let passed = changed[target] ?? self[safe: target] else { continue }
      guard !ids.contains(passed.id) else { continue }
      changed[target] = self[position]
      changed[position] = passed
    }
    replaceEntries(changed)
  }

  /// In ascending order.
  private func positions(of ids: Set<EntryID>) -> [Int] {
    guard let idRange = Self.range(of: ids) else { return [] }
    var positions: [Int] = []
    for (index, page) in pages.enumerated() where page.mayHold(idRange) {
      for (offset, entry) in page.entries.enumerated() where ids.contains(entry.id) {
        positions.append(start(ofPage: index) + offset)
      }
    }
    return positions
  }

  private mutating func replaceEntries(_ byPosition: [Int: Entry]) {
    var newPages = pages
    for (index, changes) in Dictionary(grouping: byPosition, by: { pageIndex(at: $0.key) }) {
      var entries = pages[index].entries
      for (position, entry) in changes {
        entries[position - start(ofPage: index)] = entry
      }
      newPages[index] = Page(entries)
    }
    self = EntryList(pages: newPages)
  }

  private func start(ofPage index: Int) -> Int {
    index == 0 ? 0 : pageEnds[index - 1]
  }

  /// The end of the list counts as part of the last page.
  private func pageIndex(at position: Int) -> Int {
    Swift.min(pages.count - 1, pageEnds.partitionPoint(where: { $0 > position }))
  }

  /// As few pages as will hold the entries, evenly filled.
  private static func pages(of entries: [Entry]) -> [Page] {
    guard !entries.isEmpty else { return [] }
    let pageCount = (entries.count + pageSize - 1) / pageSize
    let entriesPerPage = (entries.count + pageCount - 1) / pageCount
    return entries.chunks(of: entriesPerPage).map { Page(Array($0)) }
  }

  private static func range(of ids: some Collection<EntryID>) -> ClosedRange<EntryID>? {
    guard let lowest = ids.min(), let highest = ids.max() else { return nil }
    return lowest...highest
  }
}
