import SegueCore

/// What keys do while the search box has them.
extension ListPane {
  /// The keys that move the selection.
  private static let movements: [Key: Movement] = [
    .special(.up): .up,
    .control("p"): .up,
    .special(.down): .down,
    .control("n"): .down,
    .special(.pgup): .pageUp,
    .special(.pgdn): .pageDown,
  ]

  /// Once something has been queued from a search box, Enter queues a song too, until that search is
  /// closed. A slip onto it must not replace the queue that is being built.
  var queuesOnEnter: Bool { page.scope != .queue && pages.contains { !$0.queuedNames.isEmpty } }

  /// What Enter does with the selected row, in a word.
  var meaningOfEnter: String {
    let opens = page.selectedContent.map { $0.kind != .song } ?? !page.isSearch
    if opens { return "open" }
    return queuesOnEnter ? "queue" : "play"
  }

  /// Gives the keyboard to the search box. A new search is of `scope`, or without one of the
  /// visible page.
  mutating func openSearch(of scope: ListQuery.Scope?, text: String? = nil) -> [Request] {
    if !page.isSearch {
      push(scope.map(page.makeSearch(of:)) ?? page.makeFilter())
    }
    searchBox = TextField(text ?? page.query.filter, limit: Limits.queryCharacters)
    applySearchBox()
    return [.clearMessage, .effect(.prepareSearch)]
  }

  mutating func pressInSearchBox(
    _ key: Key, in rect: Rect, with surroundings: Surroundings
  ) -> [Request] {
    if let movement = Self.movements[key] {
      return perform(.move(movement), in: rect, with: surroundings)
    }
    switch key {
    case .special(.esc):
      goBack()
    case .special(.tab):
      searchBox = nil
    case .special(.enter) where queuesOnEnter && page.selectedContent?.kind == .song:
      return queueSelection(.append, with: surroundings)
    case .special(.enter):
      // With nothing to open, the box stays for the next try.
      guard page.selectedID != nil else { return [] }
      searchBox = nil
      return openSelection(orPlay: true, in: rect, with: surroundings)
    case .character(let character):
      return insertInSearchBox(String(character))
    case .special, .control, .alt:
      if let action = Self.queueingAction(of: key, surroundings.keys) {
        return queueSelection(action, with: surroundings)
      }
      searchBox?.press(key)
      applySearchBox()
    }
    return []
  }

  mutating func insertInSearchBox(_ text: String) -> [Request] {
    if searchBox?.insert(text) == false { return [.warn(SearchQuery.tooLong.message)] }
    applySearchBox()
    return []
  }

  /// Nil for a key that does not queue, or that edits the text.
  static func queueingAction(of key: Key, _ keys: KeyBindings) -> RowAction? {
    guard !key.isForText else { return nil }
    let command = keys.line(for: key).flatMap(ScreenCommand.init)
    if command == .append { return .append }
    return command == .playNext ? .playNext : nil
  }

  /// Empties the box for the next search.
  private mutating func queueSelection(_ action: RowAction, with surroundings: Surroundings)
    -> [Request]
  {
    guard let row = page.selectedRow(from: surroundings.rows) else { return [] }
    let requests = page.act(action, with: surroundings)
    let name = if case .song(let song) = row { song.byline } else { row.name }
    page.queuedNames.append(name)
    searchBox = TextField(limit: Limits.queryCharacters)
    applySearchBox()
    return requests
  }

  private mutating func applySearchBox() {
    guard let searchBox else { return }
    page.setFilter(searchBox.text)
  }

  /// For the footer, while it is being typed in.
  func hintsWhileTyping(with keys: KeyBindings) -> [Hint] {
    let queueing = [(ScreenCommand.append, "queue"), (.playNext, "play next")]
    let hints = queueing.compactMap { command, meaning in
      keys.keyInSearchBox(for: command).map { Hint(key: $0.label, meaning: meaning) }
    }
    return Hint.whileTyping(enter: meaningOfEnter, and: hints)
  }
}
