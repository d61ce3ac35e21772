import SegueCore

/// Something that lies over the tabs and takes the keys until it is closed. Esc closes every one.
protocol Dialog: Sendable {
  /// Whether closing it would lose work, so that a stray click must not.
  var holdsTyping: Bool { get }

  mutating func press(_ key: Key, in area: DialogArea, with surroundings: Surroundings) -> [Request]

  /// False if the text is too long to take.
  mutating func paste(_ text: String) -> Bool

  /// A click on what it has drawn as `ClickTarget.choice`.
  func click(choice: Int) -> [Request]

  /// The answer to `Effect.completePath`.
  mutating func complete(_ typed: String, with candidates: [String])

  func draw(in area: DialogArea, on grid: inout CellGrid, _ palette: Palette)
}

extension Dialog {
  var holdsTyping: Bool { false }
  func paste(_ text: String) -> Bool { true }
  func click(choice: Int) -> [Request] { [] }
  func complete(_ typed: String, with candidates: [String]) {}
}

/// Where a dialog may draw.
struct DialogArea {
  /// What a box is centred in.
  let room: Rect
  /// The line for a dialog that needs no box.
  let footer: Rect
  /// How many items Page Up and Page Down move by.
  let pageStep: Int
}
