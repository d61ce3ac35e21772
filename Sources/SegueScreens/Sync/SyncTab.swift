import SegueCore

/// The sources, the files in them, and the work being done on them. Until there is a source, it is
/// a welcome.
struct SyncTab: TabContent {
  /// The work pane leaves this many rows to the list.
  private static let leastListHeight: Int = 7
  private static let leastHeightOfSourcePane: Int = 5

  var list: ListPane
  private var welcome: WelcomePane
  var source: SourcePane = SourcePane()
  private var work: WorkPane = WorkPane()
  private var awaitsFirstImport: Bool

  init(firstSteps: FirstSteps, isLibraryEmpty: Bool) {
    let sources = ListPage(ListQuery(.sources), title: "Sources")
    list = ListPane(PaneID(name: "sync"), showing: sources, carriesMarks: true)
    welcome = WelcomePane(offering: firstSteps)
    awaitsFirstImport = isLibraryEmpty
  }

  /// While the list of sources is on view.
  private var selectedSource: Source? {
    guard list.isAtRoot, let id = list.page.selectedID else { return nil }
    if case .source(let source) = list.page.listing.details[id] { return source }
    return nil
  }

  /// A server's songs are all imported, so its folders are those of the library.
  private var showsServer: Bool {
    if case .songFolder = list.page.scope { true } else { false }
  }

  private var showsWelcome: Bool {
    list.isAtRoot && list.page.rows.isEmpty && !list.page.isAwaited
  }
}

// MARK: - Updating

extension SyncTab {
  var newItem: Prompt.Purpose { .newSource }

  /// The paths of the source that is open, or of all.
  var searchScope: ListQuery.Scope? {
    if list.page.scope == .skipped || showsServer { return nil }
    if case .folder(let source) = list.pages[safe: 1]?.scope { return .paths(below: source) }
    return .paths(below: nil)
  }

  /// While the welcome stands in for the list, it takes the keys that move and open.
  mutating func perform(
    _ command: ListCommand, in body: Rect, with surroundings: Surroundings
  ) -> [Request] {
    let rect = listRect(in: body, with: surroundings)
    guard showsWelcome else { return list.perform(command, in: rect, with: surroundings) }
    switch command {
    case .move(let movement):
      welcome.move(movement, with: surroundings)
      return []
    case .right, .openOrPlay:
      return click(choice: welcome.selection, with: surroundings)
    case .left, .otherPane, .back, .jump, .mark, .markRange, .markAll, .act, .sort, .save:
      return list.perform(command, in: rect, with: surroundings)
    }
  }

  func click(choice: Int, with surroundings: Surroundings) -> [Request] {
    welcome.choose(choice, with: surroundings)
  }

  /// Rescans the selected source, or all if none is selected.
  func rescan(with surroundings: Surroundings) -> [Request] {
    guard case .source(let source) = list.page.selectedRow(from: surroundings.rows) else {
      return [.perform(.source(.rescan(nil)))]
    }
    return [.perform(.source(.rescan(source.path)))]
  }

  /// Imports what is marked here and in other folders, or else the selected row.
  mutating func importMarked(with keys: KeyBindings) -> [Request] {
    let page = list.page
    let rows = (page.marks.rows + page.targets.map { page.rows[$0] }).uniqued()
    guard !rows.isEmpty else {
      return [.say("Mark folders or files with \(keys.label(for: .mark)) first")]
    }
    list.page.marks = Marks()
    return [.perform(.source(.importRows(rows)))]
  }

  mutating func showSkipped() {
    guard list.page.scope != .skipped else { return }
    list.push(ListPage(ListQuery(.skipped), title: "Skipped"))
  }

  mutating func browse(_ folder: FilePath, with surroundings: Surroundings) -> [Request] {
    list.returnToRoot()
    list.push(ListPage(ListQuery(.folder(folder)), title: surroundings.abbreviated(folder)))
    return [.showTab(.sync), .perform(.source(.index(folder)))]
  }

  mutating func libraryChanged(_ changes: ChangeSet) {
    list.libraryChanged(changes)
    source.libraryChanged(changes)
    work.libraryChanged(changes)
  }

  /// Asks for what is shown beside the list.
  mutating func refreshPanes(with surroundings: Surroundings) -> [Request] {
    guard let selected = selectedSource else { return work.refresh() }
    return work.refresh() + source.refresh(for: selected.id, with: surroundings)
  }

  mutating func receive(_ usage: WorkPane.OfflineUsage) {
    work.offlineUsage = usage
  }

  /// True once: when a library that began empty has songs, and the work on it is over.
  mutating func noteEndOfFirstImport(with surroundings: Surroundings) -> Bool {
    let isImported = !surroundings.isLibraryEmpty && !surroundings.isLibraryBusy
    guard awaitsFirstImport, isImported else { return false }
    awaitsFirstImport = false
    return true
  }
}

// MARK: - Showing

extension SyncTab {
  func listRect(in body: Rect, with surroundings: Surroundings) -> Rect {
    layout(in: body, with: surroundings).list
  }

  /// The source's pane stands beside the list or below it, and the work below both.
  private func layout(in body: Rect, with surroundings: Surroundings)
    -> (list: Rect, source: Rect?, work: Rect)
  {
    let all = body.inset(top: 1)
    let workHeight = min(max(0, all.height - Self.leastListHeight), work.height(with: surroundings))
    let panes = all.inset(bottom: workHeight)
    let work = all.inset(left: 1, top: panes.height, right: 1)
    guard selectedSource != nil else { return (panes, nil, work) }
    if PaneArrangement.hasRoomForTwo(panes) {
      let (left, right) = PaneArrangement.halves(of: panes)
      return (left, right, work)
    }
    // The frame and the columns' titles take three rows.
    let listHeight = max(Self.leastListHeight, min(list.page.rows.count + 3, panes.height / 2))
    let below = panes.inset(top: listHeight)
    guard below.height >= Self.leastHeightOfSourcePane else { return (panes, nil, work) }
    return (panes.inset(bottom: below.height), below, work)
  }

  func hints(with surroundings: Surroundings) -> [Hint] {
    let keys = surroundings.keys
    if list.isTyping { return Hint.whileTyping(enter: "open") }
    if showsWelcome {
      return [
        keys.hint(.open, "choose"),
        keys.hint(.new, "new source"),
        keys.hint(line: "quit", "quit"),
      ]
    }
    let cancel = surroundings.progress.isEmpty ? [] : [keys.hint(line: "cancel", "cancel")]
    if list.isAtRoot {
      return cancel + [
        keys.hint(.new, "new source"),
        keys.hint(.open, "browse"),
        keys.hint(.rescan, "rescan"),
        keys.hint(.delete, "remove"),
        keys.hint(.showSkipped, "skipped"),
        keys.hint(.menu, "more"),
      ]
    }
    if showsServer {
      return cancel + [
        keys.hint(.open, list.meaningOfEnter),
        keys.hint(.append, "queue"),
        keys.hint(.keepOffline, "keep offline"),
        keys.hint(.find, "search"),
        keys.hint(.back, "back"),
      ]
    }
    return cancel + [
      keys.hint(.mark, "mark"),
      keys.hint(.importMarked, "import marked"),
      keys.hint(.open, "open"),
      keys.hint(.find, "search paths"),
      keys.hint(.back, "back"),
    ]
  }

  func menuItems(with keys: KeyBindings) -> [Menu.Item] {
    [
      keys.item("New source…", .new),
      keys.item("Show the skipped files", .showSkipped),
      keys.item("Analyse the songs, for mixes", line: "analyse"),
      keys.item("Measure their loudness too", line: "analyse --loudness"),
      Menu.Item("Clean up missing songs", .perform(.source(.cleanUp))),
      Menu.Item("Free all offline copies", .perform(.song(.dropOfflineCopies))),
    ]
  }

  func draw(
    in body: Rect, on grid: inout CellGrid, with surroundings: Surroundings, hasFocus: Bool
  ) {
    if showsWelcome {
      return welcome.draw(in: body, on: &grid, with: surroundings)
    }
    let layout = layout(in: body, with: surroundings)
    let back = surroundings.keys.label(for: .back)
    let advice = "\(reasonForEmptiness(with: surroundings)) \(back) goes back."
    list.draw(in: layout.list, on: &grid, with: surroundings, hasFocus: hasFocus, whenEmpty: advice)
    if let selected = selectedSource, let rect = layout.source {
      source.draw(selected, in: rect, on: &grid, with: surroundings)
    }
    work.draw(in: layout.work, on: &grid, with: surroundings)
  }

  private func reasonForEmptiness(with surroundings: Surroundings) -> String {
    if list.page.scope == .skipped { return "No file was skipped." }
    if !surroundings.isLibraryBusy { return "There are no audio files here." }
    return "Looking for audio files…"
  }
}
