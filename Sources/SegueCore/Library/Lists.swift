/// Names one row of a list: a kind and an id, in one word so that a million of them are cheap to hold.
package struct RowID: Hashable, Sendable {
  package enum Kind: Int, Sendable {
    case song, album, artist, genre, playlist, source, folder, file, entry, heading
  }

  private let packed: Int

  package init(_ kind: Kind, _ id: Int) { packed = id << 4 | kind.rawValue }

  package var kind: Kind { Kind(rawValue: packed & 15) ?? .heading }
  package var id: Int { packed >> 4 }
}

/// What a row shows.
package enum Row: Equatable, Sendable {
  case song(Song)
  case album(Album)
  case artist(Grouping)
  case genre(Grouping)
  case playlist(Playlist)
  case source(Source)
  case item(SourceItem)
  case heading(String)

  package var name: String {
    switch self {
    case .song(let song): song.title
    case .album(let album): album.title
    case .artist(let group), .genre(let group): group.name
    case .playlist(let playlist): playlist.name
    case .source(let source): source.path.description
    case .item(let item): item.path.name.description
    case .heading(let text): text
    }
  }
}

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
    case .entries(let entries): RowID(.entry, entries[index].id)
    }
  }

  /// What the row shows: for an entry, its song.
  package func content(at index: Int) -> RowID {
    if case .entries(let entries) = self { RowID(.song, entries[index].song) } else { self[index] }
  }

  package func position(of row: RowID) -> Int? {
    switch self {
    case .rows(let rows): rows.firstIndex(of: row)
    case .entries(let entries): row.kind == .entry ? entries.position(of: row.id) : nil
    }
  }
}

package enum SortOrder: String, CaseIterable, Sendable {
  case title, artist, album, year, added, length, plays, played
}

/// Says which rows a list has, and in what order.
package struct ListQuery: Hashable, Sendable {
  package enum Scope: Hashable, Sendable {
    case playlists, artists, albums, songs, genres
    /// Artists, albums, playlists and songs together.
    case everything
    case playlist(Int)
    case artist(Int)
    case artistNamed(String)
    case album(Int)
    case genre(Int)
    case queue
    case sources
    case folder(FilePath)
    /// The files of all sources, or of those below one folder.
    case paths(below: FilePath?)
    case skipped
  }

  package var scope: Scope
  /// What was typed into the search box.
  package var filter: String
  package var order: SortOrder?
  package var isReversed: Bool = false

  package init(_ scope: Scope, filter: String = "", order: SortOrder? = nil) {
    self.scope = scope
    self.filter = filter
    self.order = order
  }

  /// Takes an order's name, which "reversed" may follow, or "none" for the list's own.
  package mutating func sort(by text: String) throws {
    let words = text.lowercased().split(separator: " ")
    let reverses = words.count > 1 && words.last == "reversed"
    let name = words.dropLast(reverses ? 1 : 0).joined(separator: " ")
    order = name == "none" ? nil : try Arguments.choice(name, "sort") as SortOrder
    isReversed = reverses && order != nil
  }
}

/// The answer to a `ListQuery`.
package struct Listing: Equatable, Sendable {
  package var rows: RowList
  /// False when only the first rows are here.
  package var isComplete: Bool = true
  /// Rows that come ready to show: headings, and those whose totals are too slow to fetch while drawing.
  package var details: [RowID: Row] = [:]
  package var totals: Totals?
  /// What was searched for as well, when the words as typed found little.
  package var correction: String?
  /// Whether everything found came from `correction`.
  package var isAllCorrected: Bool = false

  package init(_ rows: RowList = .rows([])) { self.rows = rows }

  package init(_ ready: [(RowID, Row)]) {
    rows = .rows(ready.map(\.0))
    details = Dictionary(ready) { first, _ in first }
  }

  /// Adds rows under a heading, if there are any.
  package mutating func add(_ more: [RowID], heading: String?) {
    guard case .rows(var all) = rows, !more.isEmpty else { return }
    rows = .rows([])
    if let heading {
      let row = RowID(.heading, heading.utf8.stableHash() >> 8)
      all.append(row)
      details[row] = .heading(heading)
    }
    all += more
    rows = .rows(all)
  }
}
