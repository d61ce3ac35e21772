import SegueCore

/// A column of a list's table.
struct TableColumn {
  enum Content: Hashable {
    case song(SongColumn)
    case fact(RowFacts.Fact)
  }

  enum Kind {
    /// Set to the left. Where not all fit, columns of words get the room by their shares.
    case words(share: Int)
    /// Set to the right, and never cut.
    case figures
  }

  let title: String
  let content: Content
  let kind: Kind
  /// A narrower table leaves it out.
  var minimumTableWidth: Int = 0
  /// Paths differ at their ends, so they are cut at the start.
  var isPath: Bool = false

  var holdsWords: Bool { share > 0 }
  var alignment: CellGrid.Alignment { holdsWords ? .left : .right }

  var share: Int {
    switch kind {
    case .words(let share): share
    case .figures: 0
    }
  }
}

// MARK: - Which columns a page has

extension TableColumn {
  private static let songCount: TableColumn = TableColumn("Songs", .songs, .figures)
  private static let totalTime: TableColumn = TableColumn("Time", .time, .figures, from: 50)
  private static let sourceAndState: [TableColumn] = [
    TableColumn("Source", .name, .words(share: 3), isPath: true),
    TableColumn("State", .note, .words(share: 2)),
  ]

  /// - Parameter configured: The listener's choice of columns for songs.
  /// - Parameter showsReasons: Whether the queue has songs that Segue has chosen.
  static func columns(of page: ListPage, configured: [SongColumn], showsReasons: Bool)
    -> [TableColumn]
  {
    switch page.scope {
    case .playlists:
      return [
        TableColumn("Playlist", .name, .words(share: 3)),
        TableColumn("Search or file", .note, .words(share: 2), from: 60),
        songCount,
        totalTime,
      ]
    case .artists:
      return [
        TableColumn("Artist", .name, .words(share: 1)),
        TableColumn("Albums", .albums, .figures),
        songCount,
        totalTime,
      ]
    case .genres:
      return [TableColumn("Genre", .name, .words(share: 1)), songCount, totalTime]
    case .composers:
      return [
        TableColumn("Composer", .name, .words(share: 1)),
        TableColumn("Works", .works, .figures),
        songCount,
        totalTime,
      ]
    case .composer where page.rows.last?.kind == .work:
      return [
        TableColumn("Work", .name, .words(share: 1)),
        TableColumn("Recordings", .albums, .figures),
        songCount,
      ]
    case .folders where page.rows.last?.kind != .song,
      .songFolder where page.rows.last?.kind != .song:
      return [TableColumn("Folder", .name, .words(share: 1)), songCount, totalTime]
    case .duplicates:
      let folder = TableColumn("Folder", .folder, .words(share: 5), from: 50, isPath: true)
      let names = songColumns([.tag(.title), .tag(.artist)])
      return names + [folder, TableColumn("Format", .note, .figures)]
        + songColumns([.time])
    case .albums:
      return [
        TableColumn("Album", .name, .words(share: 4)),
        TableColumn("Artist", .artist, .words(share: 3)),
        TableColumn("Year", .year, .figures, from: 50),
        TableColumn("Songs", .songs, .figures, from: 70),
        TableColumn("Time", .time, .figures, from: 70),
      ]
    case .sources:
      let lastSync = TableColumn("Last sync", .lastSync, .figures, from: 70)
      return sourceAndState + [songCount, lastSync]
    case .folder:
      return [
        TableColumn("Name", .name, .words(share: 3)),
        TableColumn("In the library", .note, .words(share: 2)),
      ]
    case .paths:
      // Until something is typed, a search of paths shows the list that it began in.
      if page.rows.first?.kind == .source { return sourceAndState }
      return fileColumns(with: TableColumn("In the library", .note, .figures))
    case .skipped:
      return fileColumns(with: TableColumn("Why it was skipped", .note, .words(share: 6)))
    case .album(.unknown):
      return songColumns(configured.filter { $0 != .tag(.album) })
    case .album, .work:
      let varying = configured.filter { $0 != .tag(.album) && $0 != .tag(.year) }
      return songColumns([.tag(.track)] + varying)
    case .discography, .folders, .songFolder:
      return songColumns([.tag(.track)] + configured)
    case .queue:
      var columns = songColumns([.tag(.track)] + configured.filter { $0 != .tag(.year) })
      guard showsReasons else { return columns }
      // The reasons say more about a mix than its albums do.
      columns.removeAll { $0.content == .song(.tag(.album)) }
      let reason = TableColumn("Why", .reason, .words(share: 4), from: 50)
      columns.insert(reason, at: (columns.lastIndex(where: \.holdsWords) ?? 0) + 1)
      return columns
    case .stations:
      return [
        TableColumn(title: "Station", content: .song(.tag(.title)), kind: .words(share: 1)),
        TableColumn("Address", .address, .words(share: 1), from: 50),
      ]
    case .history:
      return songColumns(configured.filter { $0 != .tag(.year) && $0 != .time }) + [
        TableColumn("Heard", .lengthHeard, .figures, from: 60),
        TableColumn("When", .whenHeard, .figures),
      ]
    case .songs, .everything, .playlist, .artist, .artistNamed, .genre, .composer:
      return songColumns(configured + (page.isOrderedByListening ? [.plays] : []))
    }
  }

  private static func fileColumns(with note: TableColumn) -> [TableColumn] {
    [
      TableColumn("File", .name, .words(share: 3)),
      note,
      TableColumn("Folder", .folder, .words(share: 3), isPath: true),
    ]
  }

  private static func songColumns(_ wanted: [SongColumn]) -> [TableColumn] {
    wanted.uniqued().compactMap { TableColumn($0) }
  }

  private init(
    _ title: String,
    _ fact: RowFacts.Fact,
    _ kind: Kind,
    from minimumTableWidth: Int = 0,
    isPath: Bool = false
  ) {
    self.init(title: title, content: .fact(fact), kind: kind)
    self.minimumTableWidth = minimumTableWidth
    self.isPath = isPath
  }

  /// Nil for a field that has no column.
  private init?(_ column: SongColumn) {
    switch column {
    case .plays:
      self.init(title: "Plays", content: .song(column), kind: .figures, minimumTableWidth: 50)
    case .time:
      self.init(title: "Time", content: .song(column), kind: .figures, minimumTableWidth: 28)
    case .tag(let field):
      guard let described = field.column else { return nil }
      let kind: Kind =
        switch described.width {
        case .share(let share): .words(share: share)
        case .figures, .rowNumber: .figures
        }
      self.init(title: described.heading, content: .song(column), kind: kind)
      minimumTableWidth = described.minimumTableWidth
    }
  }
}
