import SegueCore

/// A column of a list's table.
struct TableColumn {
  enum Content: Equatable {
    case song(SongColumn)
    case fact(RowFacts.Fact)
  }

  enum Width {
    /// Some cells, and a share of those left over. Such a column holds words, set to its left.
    case share(Int, plus: Int = 0)
    /// Such a column holds figures, set to its right.
    case cells(Int)
  }

  /// A column with the cells that it has been given in the table's first row.
  struct LaidOut {
    let column: TableColumn
    let rect: Rect
  }

  private static let gap: Int = 2

  let title: String
  let content: Content
  let width: Width
  /// A narrower table leaves it out.
  var minimumTableWidth: Int = 0
  /// Paths differ at their ends, so they are cut at the start.
  var isPath: Bool = false

  var holdsWords: Bool { share > 0 }
  var alignment: CellGrid.Alignment { holdsWords ? .left : .right }

  private var share: Int {
    switch width {
    case .share(let share, _): share
    case .cells: 0
    }
  }

  private var fixedWidth: Int {
    switch width {
    case .share(_, let cells), .cells(let cells): cells
    }
  }

  /// Shares out a table's width among those of the columns that it has room for.
  static func layOut(_ columns: [TableColumn], in table: Rect) -> [LaidOut] {
    let shown = columns.filter { $0.minimumTableWidth <= table.width }
    let taken = shown.map(\.fixedWidth).reduce(0, +) + gap * (shown.count - 1)
    var spare = max(0, table.width - taken)
    var sharesLeft = shown.map(\.share).reduce(0, +)
    var x = table.x
    var laidOut: [LaidOut] = []
    for column in shown {
      let extra = column.holdsWords ? spare * column.share / sharesLeft : 0
      let width = column.fixedWidth + extra
      let rect = Rect(x: x, y: table.y, width: min(width, table.right - x), height: 1)
      laidOut.append(LaidOut(column: column, rect: rect))
      spare -= extra
      sharesLeft -= column.share
      x += width + gap
    }
    return laidOut
  }
}

// MARK: - Which columns a page has

extension TableColumn {
  private static let songCount: TableColumn = TableColumn("Songs", .songs, .cells(9))
  private static let totalTime: TableColumn = TableColumn("Time", .time, .cells(12), from: 50)
  private static let sourceAndState: [TableColumn] = [
    TableColumn("Source", .name, .share(3), isPath: true),
    TableColumn("State", .note, .share(3)),
  ]

  /// - Parameter configured: The listener's choice of columns for songs.
  static func columns(of page: ListPage, configured: [SongColumn]) -> [TableColumn] {
    switch page.scope {
    case .playlists:
      return [
        TableColumn("Playlist", .name, .share(3)),
        TableColumn("Search or file", .note, .share(2)),
        songCount,
        totalTime,
      ]
    case .artists:
      return [
        TableColumn("Artist", .name, .share(1)),
        TableColumn("Albums", .albums, .cells(6)),
        songCount,
        totalTime,
      ]
    case .genres:
      return [TableColumn("Genre", .name, .share(1)), songCount, totalTime]
    case .composers:
      return [
        TableColumn("Composer", .name, .share(1)),
        TableColumn("Works", .works, .cells(5)),
        songCount,
        totalTime,
      ]
    case .composer where page.rows.last?.kind == .work:
      return [
        TableColumn("Work", .name, .share(1)),
        TableColumn("Recordings", .albums, .cells(10)),
        TableColumn("Songs", .songs, .cells(5)),
      ]
    case .duplicates:
      let folder = TableColumn("Folder", .folder, .share(5), from: 50, isPath: true)
      let names = songColumns([.tag(.title), .tag(.artist)], of: page)
      return names + [folder, TableColumn("Format", .note, .cells(9))]
        + songColumns([.time], of: page)
    case .albums:
      return [
        TableColumn("Album", .name, .share(4)),
        TableColumn("Artist", .artist, .share(3)),
        TableColumn("Year", .year, .cells(4)),
        TableColumn("Songs", .songs, .cells(5), from: 50),
        TableColumn("Time", .time, .cells(7), from: 60),
      ]
    case .sources:
      let lastSync = TableColumn("Last sync", .lastSync, .cells(12), from: 70)
      return sourceAndState + [songCount, lastSync]
    case .folder:
      return [
        TableColumn("Name", .name, .share(3)),
        TableColumn("In the library", .note, .share(2)),
      ]
    case .paths:
      // Until something is typed, a search of paths shows the list that it began in.
      if page.rows.first?.kind == .source { return sourceAndState }
      return fileColumns(with: TableColumn("In the library", .note, .cells(14)))
    case .skipped:
      return fileColumns(with: TableColumn("Why it was skipped", .note, .share(4, plus: 14)))
    case .album(.unknown):
      return songColumns(configured.filter { $0 != .tag(.album) }, of: page)
    case .album, .work:
      let varying = configured.filter { $0 != .tag(.album) && $0 != .tag(.year) }
      return songColumns([.tag(.track)] + varying, of: page)
    case .queue:
      return songColumns([.tag(.track)] + configured.filter { $0 != .tag(.year) }, of: page)
    case .songs, .everything, .playlist, .artist, .artistNamed, .genre, .composer:
      return songColumns(configured + (page.isOrderedByListening ? [.plays] : []), of: page)
    }
  }

  private static func fileColumns(with note: TableColumn) -> [TableColumn] {
    [
      TableColumn("File", .name, .share(3)),
      note,
      TableColumn("Folder", .folder, .share(3), isPath: true),
    ]
  }

  private static func songColumns(_ wanted: [SongColumn], of page: ListPage) -> [TableColumn] {
    wanted.uniqued().compactMap { TableColumn($0, rowCount: page.rows.count) }
  }

  private init(
    _ title: String,
    _ fact: RowFacts.Fact,
    _ width: Width,
    from minimumTableWidth: Int = 0,
    isPath: Bool = false
  ) {
    self.init(title: title, content: .fact(fact), width: width)
    self.minimumTableWidth = minimumTableWidth
    self.isPath = isPath
  }

  /// Nil for a field that has no column.
  private init?(_ column: SongColumn, rowCount: Int) {
    switch column {
    case .plays:
      self.init(title: "Plays", content: .song(column), width: .cells(5), minimumTableWidth: 50)
    case .time:
      self.init(title: "Time", content: .song(column), width: .cells(7), minimumTableWidth: 28)
    case .tag(let field):
      guard let described = field.column else { return nil }
      let width: Width =
        switch described.width {
        case .share(let share): .share(share)
        case .cells(let cells): .cells(cells)
        case .rowNumber: .cells(max(2, String(rowCount).count))
        }
      self.init(title: described.heading, content: .song(column), width: width)
      minimumTableWidth = described.minimumTableWidth
    }
  }
}
