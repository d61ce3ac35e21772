import SegueCore
import SegueScreens
import Testing

/// A removal from the library is under way, and does not end.
struct LongEditTests {
  private let screen: Screen
  private let removal: Command

  init() throws {
    screen = try Screen()
    screen.isSlow = { if case .song = $0 { true } else { false } }
    try screen.play()
    try screen.type("d")
    removal = try #require(screen.commands.last)
  }

  @Test func pauseOvertakesTheKeysThatWaitForIt() throws {
    try screen.type("jd ")
    #expect(screen.commands == [removal, .playback(.toggle)])

    try screen.send(.commandFinished(removal, message: nil, isUndoable: false))
    #expect(screen.commands.count == 3)
    #expect(screen.commands.last != removal)
  }

  @Test func pauseOvertakesKeysThatQueueSongs() throws {
    try screen.type("ja ")
    #expect(screen.commands == [removal, .playback(.toggle)])
  }

  @Test func pauseOvertakesALongUndoOnNowPlaying() throws {
    screen.isSlow = { $0 == .undo }
    try screen.type("3uj ")
    #expect(screen.commands == [removal, .undo, .playback(.toggle)])
  }

  @Test func aSpaceThatIsMeantAsTextDoesNotPause() throws {
    try screen.type("j/a b")
    #expect(screen.commands == [removal])
  }

  @Test func theQueueCanBeEditedMeanwhile() throws {
    try screen.type("j3d")
    #expect(screen.commands == [removal, .queue(.remove(.ids([1])))])
  }
}
