import SegueCore

/// A list of things to do, which may narrow as one types.
struct Menu: Dialog {
  struct Item: Sendable {
    let label: String
    let request: Request
    /// The keys that do the same, or a remark.
    let hint: String
    /// The heading that it stands under in help.
    var topic: HelpTopic?

    init(_ label: String, _ request: Request, hint: String = "") {
      self.label = label
      self.request = request
      self.hint = hint
    }
  }

  enum Kind: Equatable, Sendable {
    /// The key in an item's hint chooses that item.
    case plain
    /// Narrows as one types, and is as large as the screen allows, in as many columns as fit.
    case help
    /// Narrows as one types, and offers to make a playlist of that name for these songs.
    case playlistPicker(adding: Selection)
  }

  private let title: String
  private let kind: Kind
  private let items: [Item]
  private var filter: TextField = TextField(limit: Limits.queryCharacters)
  /// A position in `shownItems`.
  private var selection: Int

  init(_ title: String, kind: Kind = .plain, items: [Item], selecting label: String? = nil) {
    self.title = title
    self.kind = kind
    self.items = items
    selection = items.firstIndex { $0.label == label } ?? 0
  }

  private var hasFilter: Bool { kind != .plain }

  private var shownItems: [Item] {
    let typed = filter.text.trimmed
    var shown = items(matching: typed)
    guard case .playlistPicker(let songs) = kind else { return shown }
    let isNameTaken = items.contains { $0.label.lowercased() == typed.lowercased() }
    if typed.isEmpty {
      shown.append(Item("New playlist…", .openDialog(Prompt(.newPlaylist(songs)))))
    } else if !isNameTaken {
      let create = Command.playlist(.create(typed, songs: songs))
      shown.append(Item("New playlist “\(typed)”", .perform(create)))
    }
    return shown
  }

  /// Those that have the words, or whose key is exactly what was typed.
  private func items(matching typed: String) -> [Item] {
    guard hasFilter else { return items }
    do {
      let query = try SearchQuery(typed)
      return items.filter { item in
        let isItsKey = item.hint.split(separator: " ").contains { $0 == typed }
        let words = FoldedText(item.label + " " + item.hint)
        return isItsKey || Ranking.matches(query, indexed: words.indexed)
      }
    } catch {
      // Only a search that is too long fails, and the filter holds none.
      return items
    }
  }
}

// MARK: - Updating

extension Menu {
  mutating func press(
    _ key: Key, in area: DialogArea, with surroundings: Surroundings
  ) -> [Request] {
    if let step = step(for: key, page: area.pageStep) {
      selection = (selection + step).clamped(to: 0...max(0, shownItems.count - 1))
      return []
    }
    if key == .special(.enter) { return click(choice: selection) }
    guard hasFilter else {
      if let named = items.firstIndex(where: { $0.hint == key.label }) {
        return click(choice: named)
      }
      return key == .character("q") ? [.closeDialog] : []
    }
    if kind == .help, filter.text.isEmpty {
      // The key that opened it closes it, and a habitual "/" is no part of the search.
      if key == .character("?") { return [.closeDialog] }
      if key == .character("/") { return [] }
    }
    if filter.press(key) { selection = 0 }
    return []
  }

  mutating func paste(_ text: String) -> Bool {
    selection = 0
    return !hasFilter || filter.insert(text)
  }

  func click(choice: Int) -> [Request] {
    guard let item = shownItems[safe: choice] else { return [] }
    return [.closeDialog, item.request]
  }

  /// Nil for a key that does not move the selection.
  private func step(for key: Key, page: Int) -> Int? {
    switch key {
    case .special(.up), .special(.shiftTab), .control("p"): -1
    case .special(.down), .special(.tab), .control("n"): 1
    case .special(.pgup): -page
    case .special(.pgdn): page
    case .character("k") where !hasFilter: -1
    case .character("j") where !hasFilter: 1
    case .special, .character, .control, .alt: nil
    }
  }
}

// MARK: - Drawing

extension Menu {
  private static let leastWidth: Int = 40
  /// The frame, the padding, and the gap between a label and its hint.
  private static let widthAroundItem: Int = 10
  private static let widthAroundTitle: Int = 8
  /// A menu that narrows keeps this many rows, so that its box does not jump about.
  private static let leastRowsUnderFilter: Int = 6
  /// Help has two columns as soon as they can be this narrow, and more only if they can be wide.
  private static let narrowColumnWidth: Int = 38
  private static let wideColumnWidth: Int = 56

  func draw(in area: DialogArea, on grid: inout CellGrid, _ palette: Palette) {
    let shown = shownItems
    let box = box(for: shown, in: area.room, grid.typesetter)
    let keys = kind == .help ? "Type to search · PgDn more · Enter runs" : "Enter chooses"
    var inside = grid.drawBox(box, title: title, footer: keys + " · Esc closes", palette)
    if hasFilter {
      grid.put("/", palette.accent.bold, in: inside.row(0))
      filter.draw(in: inside.row(0).inset(left: 2), on: &grid, style: palette.text.bold)
      inside = inside.inset(top: 1)
    }
    // The selection bar runs over the box's padding.
    draw(shown, in: inside.inset(left: -1, right: -1), on: &grid, palette)
  }

  private func box(for shown: [Item], in room: Rect, _ typesetter: Typesetter) -> Rect {
    if kind == .help { return room.inset(left: 1, right: 1) }
    let widestItem = shown.map { typesetter.width(of: $0.label + $0.hint) }.max() ?? 0
    let titleWidth = typesetter.width(of: title) + Self.widthAroundTitle
    let width = max(widestItem + Self.widthAroundItem, titleWidth, Self.leastWidth)
    let rows = hasFilter ? max(shown.count, Self.leastRowsUnderFilter) + 1 : shown.count
    return room.centred(width: width, height: rows + CellGrid.frameSize.rows)
  }

  private func draw(_ shown: [Item], in rect: Rect, on grid: inout CellGrid, _ palette: Palette) {
    guard rect.height > 0 else { return }
    guard kind == .help else {
      let inView = shown.dropFirst(max(0, selection - rect.height + 1)).prefix(rect.height)
      return ChoiceList(items: inView, selection: selection).draw(in: rect, on: &grid, palette)
    }
    let columns = HelpColumns(shown, height: rect.height)
    columns.draw(
      count: columnCount(width: rect.width), in: rect, selection: selection, on: &grid, palette)
  }

  private func columnCount(width: Int) -> Int {
    let most = max(2, width / Self.wideColumnWidth)
    return (width / Self.narrowColumnWidth).clamped(to: 1...most)
  }
}
