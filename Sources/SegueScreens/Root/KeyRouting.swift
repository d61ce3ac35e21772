import SegueCore

/// Keys go to the dialog if there is one, or else to the search box, or else through the keymap.
extension ScreenState {
  /// With more keys waiting than this, Esc means "never mind" and drops them.
  private static let longBacklog: Int = 8

  private static let commandsThatNeedNoRows: Set<ScreenCommand> = [
    .tab, .find, .prompt, .keys, .back, .left, .detach, .theme, .new, .nextSection,
    .previousSection, .sort, .section, .showWall,
  ]

  private static let cursorMoves: Set<ScreenCommand> = [
    .up, .down, .top, .bottom, .pageUp, .pageDown,
  ]
  /// These neither start music nor open anything that takes text.
  private static let quietCommands: Set<ScreenCommand> = cursorMoves.union([
    .mark, .markRange, .markAll, .moveUp, .moveDown, .delete, .star, .append, .playNext,
    .keepOffline,
  ])

  /// A key that acts on rows waits until the rows that it was meant for are there, and so do all
  /// keys after it. Others act at once.
  mutating func receive(_ key: Key) {
    let isStuck = typedAhead.count > Self.longBacklog && !isListBeingEdited
    if key == .control("c") || (key == .special(.esc) && isStuck) {
      typedAhead = []
    }
    if overtakesBacklog(key) { return press(key) }
    let waitsForRows = dialog == nil && isListBusy && needsRows(key)
    if waitsForRows || !typedAhead.isEmpty {
      typedAhead.append(key)
    } else {
      press(key)
    }
  }

  mutating func press(_ key: Key) {
    if let effect = sessionEffect(of: key) {
      return effects.append(.session(effect))
    }
    footer.hurry()
    if dialog != nil {
      return pressInDialog(key)
    }
    commands.answeredPrompt = nil
    if tabs.list.isTyping {
      let rect = listRect
      carryOut(tabs.list.pressInSearchBox(key, in: rect, with: surroundings))
    } else if let line = surroundings.keys.line(for: key) {
      perform(line: line)
    }
  }

  mutating func pressInDialog(_ key: Key) {
    if key == .special(.esc) {
      dialog = nil
    } else if let requests = dialog?.press(key, in: layout.dialogArea, with: surroundings) {
      carryOut(requests)
    }
  }

  mutating func paste(_ text: String) {
    if let fits = dialog?.paste(text) {
      if !fits { carryOut(.warn("That is too long to paste here")) }
    } else if tabs.list.isTyping {
      carryOut(tabs.list.insertInSearchBox(text))
    } else {
      let find = surroundings.keys.label(for: .find)
      carryOut(.say("To search for pasted text, press \(find) first"))
    }
  }

  /// These keys mean the same everywhere. Ctrl-C is the keymap's while the keymap is in use.
  private func sessionEffect(of key: Key) -> SessionEffect? {
    if key == .control("z") { return .suspend }
    if key == .control("l") { return .redraw }
    let bypassesKeymap = dialog != nil || tabs.list.isTyping
    return key == .control("c") && bypassesKeymap ? .quit : nil
  }

  private func needsRows(_ key: Key) -> Bool {
    if !tabs.list.isTyping, let command = screenCommand(boundTo: key) {
      return !Self.commandsThatNeedNoRows.contains(command)
    }
    let queues = ListPane.queueingAction(of: key, surroundings.keys) != nil
    return queues || [.special(.enter), .special(.up), .special(.down)].contains(key)
  }

  /// A long edit must not keep the listener from pausing, or from going to another tab. The cursor
  /// moves that wait for it are then dropped, since they were meant for the list that is left.
  private mutating func overtakesBacklog(_ key: Key) -> Bool {
    guard commands.mayBeLongInEditingList(of: tabs.current) else { return false }
    guard dialog == nil, !tabs.list.isTyping else { return false }
    func backlogHasOnly(_ allowed: Set<ScreenCommand>) -> Bool {
      typedAhead.allSatisfy { screenCommand(boundTo: $0).map(allowed.contains) ?? false }
    }
    if case .playback = command(boundTo: key) {
      return backlogHasOnly(Self.quietCommands)
    }
    guard screenCommand(boundTo: key) == .tab, backlogHasOnly(Self.cursorMoves) else {
      return false
    }
    typedAhead = []
    return true
  }

  private func screenCommand(boundTo key: Key) -> ScreenCommand? {
    guard case .screen(let screenCommand, _) = command(boundTo: key) else { return nil }
    return screenCommand
  }

  private func command(boundTo key: Key) -> Command? {
    guard let line = surroundings.keys.line(for: key) else { return nil }
    do {
      return try CommandTable.parse(line, resolver: surroundings.resolver)
    } catch {
      // Pressing the key reports what is wrong with its line.
      return nil
    }
  }
}
