import SegueCore
import SegueScreens
import ServicesTestSupport
import TestSupport
import Testing

/// The Library on a wide terminal.
@Suite struct PaneTests {
  private static let rightPane: Int = 48

  private func screen(_ section: String?, width: Int = 120) throws -> Screen {
    let screen = try Screen(width: width, height: 36, section: section)
    let extra: [Field: String] = [.genre: "Dub", .composer: "Quill"]
    try screen.add(["Flag", "Lamp"].map { tags($0, "Velvet Semaphore", "Signals", extra) })
    try screen.add(["Buoy"].map { tags($0, "Velvet Semaphore", "Tides") })
    return screen
  }

  private func right(of screen: Screen) -> String {
    screen.words(from: Self.rightPane).joined(separator: "\n")
  }

  @Test func theFirstViewIsAlbumsAndTheSelectedOneShowsItsSongsAndCover() throws {
    let screen = try screen(nil)
    #expect(screen.shows("3 albums"))
    #expect(right(of: screen).contains("Bravo"))
    #expect(screen.grid.pictures.map(\.subject) == [.cover(CoverID(1, .small))])

    try screen.type("j")
    #expect(right(of: screen).contains("Lamp"))
    #expect(!screen.shows("Bravo"))
    #expect(screen.grid.pictures.map(\.subject) == [.cover(CoverID(6, .small))])
  }

  @Test(arguments: ["Artists", "Genres", "Composers"])
  func eachKindOfRowShowsWhatItHolds(section: String) throws {
    let screen = try screen(section)
    try screen.type("G")
    #expect(right(of: screen).contains("Lamp"))
    #expect(!screen.grid.pictures.isEmpty)
  }

  @Test func aNarrowScreenHasOnePaneAndLoadsNoPreview() throws {
    let screen = try screen("Albums", width: 80)
    #expect(!screen.shows("Bravo"))
    #expect(screen.loads.allSatisfy { $0.scope == .albums })
  }

  @Test func lAndHCrossOverWithoutALoadAndKeysActOnThatSide() throws {
    let screen = try screen("Albums")
    let albums = try screen.services.listing(ListQuery(.albums)).rows
    let loadCount = screen.loads.count
    try screen.type("laha")
    #expect(screen.loads.count == loadCount)
    let queued = screen.commands.map { command -> RowID? in
      if case .queue(.add(.rows(let rows), next: false)) = command { rows.first } else { nil }
    }
    #expect(queued.map { $0?.kind } == [.song, .album])
    #expect(queued[1] == albums[0])
  }

  @Test func anArtistsAlbumsStandAboveTheirSongsAndEachSongPlaysOnce() throws {
    let screen = try screen("Artists")
    try screen.type("j")
    #expect(screen.shows("2 albums · 3 songs"))
    #expect(screen.grid.pictures.count == 2)

    try screen.type("lj\r")
    guard case .queue(.play(let selection, _, _)) = screen.commands.first else {
      Issue.record("Enter did not play")
      return
    }
    let titles = try screen.services.finder.songs(knownIn: selection).map(\.title)
    #expect(titles.sorted() == ["Buoy", "Flag", "Lamp"])

    try screen.type("gvG")
    #expect(screen.shows("3 marked"))
  }

  @Test func anAnswerForARowThatWasLeftIsNotShownForTheNext() throws {
    let screen = try screen("Albums")
    screen.heldBack = []
    try screen.type("jj")
    let loads = try #require(screen.heldBack)
    screen.heldBack = nil
    try screen.perform(loads[0])
    #expect(!screen.shows("Lamp"))
    try screen.perform(loads[1])
    #expect(screen.shows("Buoy"))
  }

  @Test func bothPanesFollowTheLibrary() throws {
    let screen = try screen("Albums")
    try screen.type("l")
    try screen.add([tags("Newcomer", "Tin Orchard", "Harbours"), tags("One", "Moss", "Wires")])
    #expect(screen.shows("Newcomer"))
    #expect(screen.shows("Wires"))
  }

  @Test func aClickInThePreviewSelectsThereAndASecondPlays() throws {
    let screen = try screen("Albums")
    let row = try #require(screen.row(of: "Bravo"))
    for _ in 0..<2 { try screen.send(.mouse(Mouse(.press, x: 70, y: row))) }
    guard case .queue(.play(_, let from, _)) = screen.commands.first else {
      Issue.record("The double click did not play")
      return
    }
    #expect(from == RowID.song(2))
  }

  @Test func theWheelTurnsThePaneUnderIt() throws {
    let screen = try screen("Albums")
    try screen.type("l")
    try screen.send(.mouse(Mouse(.scrollDown, x: 10, y: 10)))
    #expect(right(of: screen).contains("Lamp"))
    try screen.send(.mouse(Mouse(.scrollDown, x: 70, y: 20)))
    #expect(right(of: screen).contains("Lamp"))
  }

  @Test func theWallHasACoverForEachAlbumInViewAndFourWaysToMove() throws {
    let screen = try screen("Songs")
    try screen.add((10..<60).map { tags("Song", "Moss", "Wall \($0)") })
    try screen.type("W")
    let places = screen.grid.pictures.map(\.rect)
    let columns = places.count { $0.y == places[0].y }
    #expect(places.count == 3 * columns)

    try screen.type("lljha")
    let albums = try screen.services.listing(ListQuery(.albums)).rows
    #expect(screen.commands == [.queue(.add(.rows([albums[columns + 1]]), next: false))])
    try screen.type("G")
    #expect(screen.shows("Wall 59 · Moss"))
  }

  @Test func aCoverThatIsLackingIsNotAskedForAgain() throws {
    let screen = try screen("Albums")
    try screen.send(.noCover(1))
    #expect(screen.grid.pictures.isEmpty)
    #expect(screen.shows("♪"))
  }

  @Test(arguments: [
    ("Songs", "z", "Zed 100"), ("Artists", "é", "The Éclairs"), ("Albums", "7", "100"),
  ])
  func aLetterJumpsToWhereItIsSorted(section: String, letter: String, name: String) throws {
    let screen = try Screen(section: section)
    try screen.add((100..<500).map { tags("Zed \($0)", "Band \($0)", "Album \($0)") })
    try screen.add((100..<500).map { tags("Mid \($0)", "The Éclairs", "100") })
    try screen.type("G'" + letter)
    let selected = try #require(screen.lines.first { $0.contains("▌") })
    #expect(selected.contains(name))
  }

  @Test func aLetterThatNothingStartsWithSaysSo() throws {
    let screen = try Screen()
    try screen.type("'q")
    #expect(screen.shows("Nothing here starts with that"))
    try screen.type("'b")
    #expect(!screen.shows("Nothing here starts with that"))
  }

  @Test func removingSeveralAlbumsAsksFirstAndOneDoesNot() throws {
    let screen = try screen("Albums")
    try screen.type("xxd")
    #expect(screen.shows("Remove 2 albums?"))
    try screen.type("n")
    #expect(screen.commands.isEmpty)

    try screen.type("gxxdy")
    #expect(screen.commands.count == 1)
    try screen.type("d")
    #expect(screen.commands.count == 2)
    try screen.type(":section artists\rGd")
    #expect(screen.shows("Remove Velvet Semaphore?"))
  }
}
