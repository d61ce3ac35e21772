import SegueCore
import SegueScreens
import Testing

@Suite struct NowPlayingTabTests {
  private let screen: Screen

  init() throws {
    screen = try Screen()
    try screen.play()
    try screen.type("3")
  }

  @Test func aRangeIsMovedAsOne() throws {
    try screen.type("jvjJ")
    #expect(screen.commands == [.queue(.move(.ids([2, 3]), to: 3))])
  }

  @Test func scatteredEntriesEachMoveByOnePosition() throws {
    try screen.type("gxjxJ")
    #expect(screen.commands == [.queue(.nudge([1, 3], down: true))])
  }

  @Test func anEntryCanBeDragged() throws {
    let row = try #require(screen.row(of: "Bravo"))
    try screen.send(.mouse(Mouse(.press, x: 12, y: row)))
    try screen.send(.mouse(Mouse(.drag, x: 12, y: row + 2)))
    #expect(screen.commands == [.queue(.move(.ids([2]), to: 4))])
  }

  @Test func aSearchOfTheQueueCannotBeRearranged() throws {
    try screen.type("/\tJ")
    #expect(screen.commands.isEmpty)
    #expect(screen.shows("Rearranging needs the whole list in its own order"))
  }

  @Test(arguments: [(80, 24), (200, 55)])
  func aSongWithoutACoverGetsNoBox(width: Int, height: Int) throws {
    try screen.send(.resize(width: width, height: height))
    screen.lacksCovers = true
    try screen.play([2, 3])
    #expect(screen.grid.pictures.isEmpty)
    #expect(screen.lines.count { $0.contains("╭") } == 1)
    #expect(screen.lines[2].trimmed == "Bravo")
  }

  @Test func aVideoHasRoomOnlyWhileItIsOnView() throws {
    func hasRoom() -> Bool { screen.grid.pictures.contains { $0.subject == .video } }
    try screen.play([2], from: "/film.mkv")
    #expect(hasRoom())
    for (hiding, showing) in [("2", "3"), ("?", "\u{1B}")] {
      try screen.type(hiding)
      #expect(!hasRoom())
      try screen.type(showing)
      #expect(hasRoom())
    }
  }

  @Test func aVideoFillsTheScreenAndNoKeyActsOnTheQueueBehindIt() throws {
    try screen.play([2], from: "/film.mkv")
    try screen.type("W")
    #expect(screen.grid.pictures.map(\.rect) == [Rect(width: 80, height: 23)])
    try screen.type(" d")
    #expect(screen.commands == [.playback(.toggle)])
    #expect(screen.shows("Queue"))
  }

  @Test func theCoverThemeTakesAnAccentThatCanBeRead() throws {
    try screen.type(":theme cover\r")
    try screen.send(.background(RGB(10, 10, 10)))
    let glyph = try #require(screen.grid.cells.last { $0.scalar == "▶" })
    let accent = try #require(glyph.style.foreground.shade)
    #expect(accent.blue > accent.red && accent.red == accent.green)
    #expect(accent.contrast(with: RGB(10, 10, 10)) > 4.5)
  }
}
