import SegueCore

struct SyncState: Sendable {
  var welcomeChoice: Int = 0
  var awaitsFirstImport: Bool = false
  /// Nil when it has to be asked for again.
  var offlineUsage: (songs: Int, bytes: Int)?
}

extension ScreenState {
  var showsWelcome: Bool { tab == .sync && depth == 1 && list.rows.isEmpty && !list.isAwaited }

  var welcomeItems: [Menu.Item] {
    let music = setup.musicFolder.map {
      Menu.Item("Import \(short($0))", .command(.source(.add([$0]))))
    }
    return [
      music, Menu.Item("Choose a folder…", .prompt(Prompt(.newSource)), hint: key(.new)),
      Menu.Item("Try a short demo album", .command(.source(.demo))),
    ].compactMap(\.self)
  }

  /// `/` searches the paths of the source that is open, or of all.
  var syncSearchScope: ListQuery.Scope? {
    guard list.query.scope != .skipped else { return nil }
    if case .folder(let root) = stacks[.sync]?[safe: 1]?.query.scope { return .paths(below: root) }
    return .paths(below: nil)
  }

  var syncHints: [(String, String)] {
    if showsWelcome { return [("open", "choose"), ("new", "new source"), ("quit", "quit")] }
    let cancel = progress.isEmpty ? [] : [("cancel", "cancel")]
    if depth > 1 {
      return cancel + [
        ("mark", "mark"), ("import-marked", "import marked"), ("open", "open"),
        ("find", "search paths"),
        ("back", "back"),
      ]
    }
    return cancel + [
      ("new", "new source"), ("open", "browse"), ("rescan", "rescan"), ("delete", "remove"),
      ("show-skipped", "skipped"), ("menu", "more"),
    ]
  }

  var syncLayout: (list: Rect, work: Rect) {
    let body = frame.body
    let lines = min(
      max(0, body.height - 5), progress.count * 4 + (sync.offlineUsage?.songs ?? 0 > 0 ? 2 : 0))
    return (
      body.inset(top: 1, bottom: lines), body.inset(left: 1, top: body.height - lines, right: 1)
    )
  }

  mutating func performOnSync(_ command: ScreenCommand) {
    if tab != .sync { show(.sync) }
    switch command {
    case .rescan:
      if case .source(let source) = selected {
        run(.source(.rescan(source.path)))
      } else {
        run(.source(.rescan(nil)))
      }
    case .showSkipped:
      if list.query.scope != .skipped { push(ListView(.skipped, title: "Skipped")) }
    default:
      let rows = (list.marks + list.targets.map { list.rows[$0] }).uniqued()
      guard !rows.isEmpty else { return say("Mark folders or files with \(key(.mark)) first") }
      run(.source(.importRows(rows)))
      list.setMarks([])
    }
  }

  func importMenu(for folder: FilePath) -> Menu {
    Menu(
      short(folder),
      items: [
        Menu.Item("Import everything", .command(.source(.add([folder])))),
        Menu.Item("Choose what to import", .browse(folder)),
      ])
  }

  mutating func browse(_ folder: FilePath) {
    show(.sync)
    stacks[.sync] = Array((stacks[.sync] ?? []).prefix(1))
    run(.source(.index(folder)))
    push(ListView(.folder(folder), title: short(folder)))
  }

  mutating func leaveSyncAfterFirstImport() {
    guard sync.awaitsFirstImport, !setup.isLibraryEmpty, progress.isEmpty else { return }
    sync.awaitsFirstImport = false
    if tab == .sync, dialog == nil, searchBox == nil { show(.library) }
  }

  func drawSync(in body: Rect, on grid: inout CellGrid) {
    if showsWelcome { return drawWelcome(in: body, on: &grid) }
    drawListHeader(in: body.row(0), on: &grid)
    let advice =
      list.query.scope == .skipped
      ? "No file was skipped."
      : progress.isEmpty ? "There are no audio files here." : "Looking for audio files…"
    ListTable(self).draw(in: listArea, on: &grid, whenEmpty: "\(advice) \(key(.back)) goes back.")
    var rest = syncLayout.work
    for work in progress {
      let pace = grid.put(work.pace, palette.muted, in: rest.row(0), .right)
      grid.put(work.headline, palette.accent.bold, in: rest.row(0).inset(right: pace.width + 2))
      grid.drawBar(work.fraction, in: rest.row(1), palette)
      grid.put(short(work.current), palette.muted, in: rest.row(2))
      rest = rest.inset(top: 4)
    }
    if let (songs, bytes) = sync.offlineUsage, songs > 0 {
      grid.put(
        "↓ Offline copies: \(Wording.count(songs, "song")), \(Wording.size(bytes)). \(key(.menu)) can free them.",
        palette.muted, in: rest.row(0))
    }
  }

  private func drawWelcome(in body: Rect, on grid: inout CellGrid) {
    let box = body.centred(width: 56, height: welcomeItems.count + 6)
    grid.put("♪  Welcome to Segue", palette.accent.bold, in: box.row(0), .centre)
    grid.put("Add a folder of music as your first source.", palette.text, in: box.row(2), .centre)
    grid.put(
      "It can be local, synced or mounted. No file is changed.", palette.muted, in: box.row(3),
      .centre)
    drawChoices(
      welcomeItems, selection: sync.welcomeChoice, in: box.inset(left: 8, top: 5, right: 8),
      on: &grid)
  }
}
