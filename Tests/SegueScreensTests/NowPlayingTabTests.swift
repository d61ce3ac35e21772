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
}
