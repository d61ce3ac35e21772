import SegueCore
import ServicesTestSupport
import TestSupport
import Testing

@testable import SegueScreens

/// Two list panes on one grid, the artists on the left and the songs on the right, with no
/// `ScreenState` behind them. Every answer is offered to both.
private final class TwoPanes {
  enum Side: CaseIterable {
    case left, right

    var id: PaneID { PaneID(name: "\(self)") }
    var rect: Rect { Rect(x: self == .left ? 1 : 42, y: 1, width: 40, height: 12) }
  }

  let library: SmallLibrary
  private(set) var commands: [Command] = []
  private var panes: [Side: ListPane] = [:]
  private var surroundings: Surroundings

  init() throws {
    library = try SmallLibrary()
    try library.services.add((10..<40).map { tags("Zed \($0)", "Velvet Semaphore", "Signals") })
    surroundings = Surroundings(
      config: Config(),
      resolver: .root,
      keys: KeyBindings(keymap: .standard, tab: .library),
      palette: Palette(.terminal, hasColour: true),
      settings: SavedSettings([:]),
      isLibraryEmpty: false,
      covers: KnownCovers(areShown: false)
    )
    panes[.left] = ListPane(Side.left.id, showing: ListPage(ListQuery(.artists), title: "Artists"))
    panes[.right] = ListPane(Side.right.id, showing: ListPage(ListQuery(.songs), title: "Songs"))
    try refresh()
  }

  var grid: CellGrid {
    var grid = CellGrid(width: 83, height: 14, style: surroundings.palette.text, isUnicode: true)
    for (side, pane) in panes {
      pane.draw(in: side.rect, on: &grid, with: surroundings, hasFocus: true, whenEmpty: "Empty")
    }
    return grid
  }

  func cells(on side: Side) -> [Cell] {
    let grid = grid
    let inside = grid.cells.indices.filter {
      side.rect.contains(x: $0 % grid.width, y: $0 / grid.width)
    }
    return inside.map { grid.cells[$0] }
  }

  func text(on side: Side) -> String {
    cells(on: side).map(\.text).joined()
  }

  func perform(_ command: ListCommand, on side: Side) throws {
    try carryOut(panes[side]?.perform(command, in: side.rect, with: surroundings))
    try refresh()
  }

  func search(for text: String, on side: Side) throws {
    try carryOut(panes[side]?.openSearch(of: nil, text: text))
    try refresh()
  }

  /// Both panes ask before either is answered, then ask for their rows, and then measure them.
  private func refresh() throws {
    for _ in 0..<3 {
      let requests = Side.allCases.map { panes[$0]?.refresh(in: $0.rect, with: surroundings) }
      try requests.forEach(carryOut)
    }
  }

  private func carryOut(_ requests: [Request]?) throws {
    for request in requests ?? [] {
      if case .effect(.load(let query, let whole, let ticket)) = request {
        let listing = try library.services.listing(query, whole: whole)
        for side in Side.allCases {
          try carryOut(panes[side]?.receive(.success(listing), for: ticket))
        }
      } else if case .needRows(let ids) = request {
        surroundings.rows.store(try library.rows(ids))
      } else if case .perform(let command) = request {
        commands.append(command)
      }
    }
  }
}

@Suite struct SideBySideTests {
  private let panes: TwoPanes

  init() throws {
    panes = try TwoPanes()
  }

  @Test func eachPaneTakesOnlyItsOwnAnswer() {
    #expect(panes.text(on: .left).contains("2 artists"))
    #expect(panes.text(on: .left).contains("Tin Orchard"))
    #expect(panes.text(on: .right).contains("35 songs"))
    #expect(panes.text(on: .right).contains("Alpha"))
  }

  @Test func nothingIsDrawnOutsideThePanesRectangles() throws {
    try panes.search(for: "zed", on: .right)
    let grid = panes.grid
    let blank = grid.cells[0]
    for (index, cell) in grid.cells.enumerated() where cell != blank {
      let x = index % grid.width
      let y = index / grid.width
      #expect(TwoPanes.Side.allCases.contains { $0.rect.contains(x: x, y: y) }, "at \(x), \(y)")
    }
  }

  @Test func scrollingMarkingAndSearchingOnePaneLeaveTheOtherAlone() throws {
    let left = panes.cells(on: .left)
    try panes.perform(.move(.bottom), on: .right)
    #expect(panes.text(on: .right).contains("Zed 39"))
    try panes.perform(.mark, on: .right)
    #expect(panes.text(on: .right).contains("1 marked"))
    try panes.search(for: "bravo", on: .right)
    #expect(panes.text(on: .right).contains("Bravo"))
    #expect(!panes.text(on: .right).contains("Zed"))
    #expect(panes.cells(on: .left) == left)
  }

  @Test func openingARowInOnePaneLeavesTheOtherAlone() throws {
    let right = panes.cells(on: .right)
    try panes.perform(.move(.down), on: .left)
    try panes.perform(.right, on: .left)
    #expect(panes.text(on: .left).contains("Signals"))
    #expect(panes.cells(on: .right) == right)
  }

  @Test func eachPaneActsOnItsOwnSelection() throws {
    try panes.perform(.move(.down), on: .right)
    try panes.perform(.act(.append), on: .right)
    try panes.perform(.act(.append), on: .left)
    let firstArtist = try panes.library.services.listing(ListQuery(.artists)).rows[0]
    let bravo = Command.queue(.add(.rows([RowID.song(2)]), next: false))
    let tinOrchard = Command.queue(.add(.rows([firstArtist]), next: false))
    #expect(panes.commands == [bravo, tinOrchard])
  }

  @Test func aClickSaysWhichPaneItIsIn() {
    let grid = panes.grid
    #expect(grid.region(atX: 10, y: 3)?.target == .row(0, of: TwoPanes.Side.left.id))
    #expect(grid.region(atX: 50, y: 4)?.target == .row(1, of: TwoPanes.Side.right.id))
  }
}
