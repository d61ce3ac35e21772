import SegueCore

/// What a part of the screen asks for is done to another part, or becomes an effect.
extension ScreenState {
  mutating func carryOut(_ requests: [Request]) {
    for request in requests {
      carryOut(request)
    }
  }

  mutating func carryOut(_ request: Request) {
    switch request {
    case .effect(let effect): effects.append(effect)
    case .perform(let command): perform(command)
    case .performLine(let line): perform(line: line)
    case .editList(let command): run(command, editingList: true)
    case .retryWhenLoaded(let command): typeAhead(command)
    case .needRows(let ids): fetchMissingRows(among: ids)
    case .remember(let name, let value): remember(name, value)

    case .say(let text): footer.show(text, isError: false, at: surroundings.now)
    case .warn(let text): footer.show(text, isError: true, at: surroundings.now)
    case .clearMessage: footer.clear()

    case .openDialog(let new): dialog = new
    case .closeDialog: dialog = nil
    case .reopenIfRefused(let prompt): commands.answeredPrompt = prompt

    case .showTab(let tab):
      show(tab)
    case .showInLibrary(let scope, let title):
      show(.library)
      tabs.library.open(scope, title: title, with: surroundings)
    case .browse(let folder):
      carryOut(tabs.sync.browse(folder, with: surroundings))
    case .createPlaylist(let name, let songs):
      carryOut(tabs.list.page.createPlaylist(named: name, songs: songs))
    }
  }

  /// Sends a command to the player.
  mutating func run(_ command: Command, editingList: Bool) {
    effects.append(.run(command))
    commands.start(command, editingListOf: editingList ? tabs.current : nil)
  }

  mutating func show(_ tab: Tab) {
    tabs.show(tab)
    surroundings.keys = KeyBindings(keymap: surroundings.config.keymap, tab: tab)
    remember(.tab, tab.rawValue)
  }

  private mutating func remember(_ name: SavedSettings.Name, _ value: String) {
    guard surroundings.settings[name] != value else { return }
    surroundings.settings[name] = value
    effects.append(.remember(name: name.text, value: value))
  }

  /// Puts a command's key before any others that are waiting for the list.
  private mutating func typeAhead(_ command: ScreenCommand) {
    guard let key = surroundings.keys.key(for: command.rawValue) else { return }
    typedAhead.insert(key, at: 0)
  }

  private mutating func fetchMissingRows(among ids: [RowID]) {
    let missing = surroundings.rows.request(ids)
    if !missing.isEmpty { effects.append(.fetchRows(missing)) }
  }
}
