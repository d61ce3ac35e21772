import SegueCore

/// What has been found on the machine for a new listener to start from.
package struct FirstSteps: Sendable {
  package var musicFolder: FilePath?
  package var otherPlayers: [OtherPlayer] = []
}

/// The first thing that a new listener sees: the ways to get some music in.
struct WelcomePane: Sendable {
  private static let width: Int = 56
  private static let rowsAboveChoices: Int = 5
  private static let choicesIndent: Int = 8

  private let firstSteps: FirstSteps
  private(set) var selection: Int = 0

  init(offering firstSteps: FirstSteps) {
    self.firstSteps = firstSteps
  }

  mutating func move(_ movement: Movement, with surroundings: Surroundings) {
    let count = items(with: surroundings).count
    let step = movement.step(in: Viewport(lines: count), of: count, from: selection)
    selection = (selection + step).clamped(to: 0...(count - 1))
  }

  func choose(_ position: Int, with surroundings: Surroundings) -> [Request] {
    guard let item = items(with: surroundings)[safe: position] else { return [] }
    return [item.request]
  }

  func draw(in rect: Rect, on grid: inout CellGrid, with surroundings: Surroundings) {
    let palette = surroundings.palette
    let items = items(with: surroundings)
    let box = rect.centred(width: Self.width, height: Self.rowsAboveChoices + items.count + 1)
    let reassurance = "It can be local, synced or mounted. No file is changed."
    grid.put("♪  Welcome to Segue", palette.accent.bold, in: box.row(0), .centre)
    grid.put("Add a folder of music as your first source.", palette.text, in: box.row(2), .centre)
    grid.put(reassurance, palette.muted, in: box.row(3), .centre)

    let indent = Self.choicesIndent
    let choices = box.inset(left: indent, top: Self.rowsAboveChoices, right: indent)
    ChoiceList(items: items[...], selection: selection).draw(in: choices, on: &grid, palette)
  }

  private func items(with surroundings: Surroundings) -> [Menu.Item] {
    var items = firstSteps.otherPlayers.map { player in
      Menu.Item("Move in from \(player.name)", .perform(.moveIn(Move(from: player))))
    }
    if let musicFolder = firstSteps.musicFolder {
      let label = "Import \(surroundings.abbreviated(musicFolder))"
      items.append(Menu.Item(label, .perform(.source(.add([musicFolder])))))
    }
    let newKey = surroundings.keys.label(for: .new)
    items.append(Menu.Item("Choose a folder…", .openDialog(Prompt(.newSource)), hint: newKey))
    items.append(Menu.Item("Try a short demo album", .perform(.source(.demo))))
    items.append(Menu.Item("Add a Subsonic server…", .openDialog(Prompt(.newServer))))
    return items
  }
}
