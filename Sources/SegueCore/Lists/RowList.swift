/// The ids of a list's rows, in order.
package enum RowList: Equatable, Sendable, RandomAccessCollection {
  case rows([RowID])
  /// Queue or playlist entries, in which one song may stand several times.
  case entries(EntryList)

  package var startIndex: Int { 0 }

  package var endIndex: Int {
    switch self {
    case .rows(let rows): rows.count
    case .entries(let entries): entries.count
    }
  }

  /// The identity of the row, by which it is selected and marked.
  package subscript(index: Int) -> RowID {
    switch self {
    case .rows(let rows): rows[index]
    case .entries(let entries): .entry(entries[index].id)
    }
  }

  /// What the row shows: for an entry, its song.
  package func content(at index: Int) -> RowID {
    switch self {
    case .rows(let rows): rows[index]
    case .entries(let entries): .song(entries[index].song)
    }
  }

  package func position(of row: RowID) -> Int? {
    switch self {
    case .rows(let rows): rows.firstIndex(of: row)
    case .entries(let entries): row.entryID.flatMap(entries.position)
    }
  }
}
