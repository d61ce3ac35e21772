import SegueCore

/// Something that lies over the tabs and takes the keys until it is closed.
enum Dialog: Sendable {
  case menu(Menu)
  case prompt(Prompt)
  case tags(TagForm)
  case equalizer(EqualizerPanel)
  case details([(name: String, value: String)])

  /// Whether closing it would lose work, so that a stray click must not.
  var holdsTyping: Bool {
    switch self {
    case .prompt, .tags: true
    case .menu, .equalizer, .details: false
    }
  }
}

extension ScreenState {
  mutating func pressInDialog(_ key: Key) {
    let open = dialog
    dialog = nil
    guard key != .special(.esc) else { return }
    switch open {
    case .menu(let menu): press(key, in: menu)
    case .prompt(let prompt): press(key, in: prompt)
    case .tags(let form): press(key, in: form)
    case .equalizer(let panel): press(key, in: panel)
    case .details, nil: break
    }
  }

  mutating func pasteInDialog(_ text: String) {
    var fits = true
    switch dialog {
    case .menu(var menu):
      (fits, menu.selection) = (menu.filter?.insert(text) ?? true, 0)
      dialog = .menu(menu)
    case .prompt(var prompt):
      fits = prompt.field.insert(text.utf8.count < 1 << 16 ? text.trimmed : text)
      dialog = .prompt(prompt)
    case .tags(var form):
      fits = form.edit { $0.insert(text) }
      dialog = .tags(form)
    default: break
    }
    if !fits { say("That is too long to paste here", isError: true) }
  }

  func drawDialog(on grid: inout CellGrid) {
    guard let dialog else { return }
    (grid.regions, grid.cursor) = ([], nil)
    var staysInFooter = false
    if case .prompt(let prompt) = dialog {
      staysInFooter = prompt.purpose == .command && prompt.candidates.isEmpty
    }
    if !staysInFooter, let place = grid.picture {
      // A picture is drawn over the cells, so it would cover the dialog.
      grid.fill(place.rect, palette.text)
      grid.picture = nil
    }
    let room = Rect(width: width, height: height).inset(
      top: height > 14 ? 2 : 0, bottom: height > 14 ? 3 : 0)
    switch dialog {
    case .menu(let menu): draw(menu, in: room, on: &grid)
    case .prompt(let prompt): draw(prompt, in: room, on: &grid)
    case .tags(let form): draw(form, in: room, on: &grid)
    case .equalizer(let panel): draw(panel, in: room, on: &grid)
    case .details(let fields):
      let width = min(room.width, 84)
      let lines = fields.flatMap { name, value in
        grid.wrap(value, to: max(1, width - 18)).enumerated().map {
          (name: $0 == 0 ? name : "", value: $1)
        }
      }
      let inside = grid.drawBox(
        room.centred(width: width, height: lines.count + 2), title: "Details", footer: "Esc closes",
        palette)
      for (offset, line) in lines.enumerated() {
        grid.put(
          [Span(line.name.filled(to: 14), palette.muted), Span(line.value, palette.text)],
          in: inside.row(offset))
      }
    }
  }
}
