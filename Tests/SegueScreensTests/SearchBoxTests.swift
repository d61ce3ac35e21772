import SegueCore
import SegueScreens
import ServicesTestSupport
import TestSupport
import Testing

@Suite struct SearchBoxTests {
  private func queue(_ song: SongID, next: Bool = false) -> Command {
    .queue(.add(.rows([.song(song)]), next: next))
  }

  @Test func oneKeyQueuesAndTheBoxIsReadyForTheNextSearch() throws {
    let screen = try Screen()
    try screen.type("/brav")
    try screen.press(.control("q"))
    #expect(screen.shows("✓ Bravo · Tin Orchard"))
    try screen.type("alph")
    try screen.press(.control("x"))
    #expect(screen.commands == [queue(2), queue(1, next: true)])
  }

  @Test func aSlipOntoEnterQueuesOnceSomethingHasBeenQueued() throws {
    let screen = try Screen()
    try screen.type("/brav")
    try screen.press(.control("q"))
    try screen.type("\ralph\r")
    #expect(screen.commands == [queue(2), queue(1)])

    try screen.type("brav\t\r")
    #expect(screen.commands.last == queue(2))
    try screen.type("\u{1B}g\r")
    #expect(screen.commands.last == .queue(.play(.list(ListQuery(.songs)), from: .song(1))))
  }

  @Test func keysTypedAheadOfTheResultsQueueTheRightSongs() throws {
    let screen = try Screen()
    screen.heldBack = []
    try screen.type("/brav")
    try screen.press(.control("q"))
    try screen.type("alph")
    try screen.press(.control("q"))
    let loads = try #require(screen.heldBack)
    #expect(screen.commands.isEmpty)
    screen.heldBack = nil
    try loads.forEach(screen.perform)
    #expect(screen.commands == [queue(2), queue(1)])
  }

  @Test(arguments: ["Playlists", "Artists", "Albums", "Songs", "Genres", "Composers", "Folders"])
  func aSearchIsTheSameFromEverySection(section: String) throws {
    let screens = [try Screen(), try Screen(section: section)]
    for screen in screens { try screen.type("/tin") }
    #expect(screens[0].lines == screens[1].lines)
    #expect(screens[1].lines.first { $0.contains("▌") }?.contains("Alpha") == true)
  }

  @Test(arguments: ["tin orchard", "HARBOURS", "the pilots", "pilots"])
  func anExactlyNamedArtistOrAlbumIsSelected(typed: String) throws {
    let screen = try Screen()
    try screen.add([tags("Pilots of the Deep", "The Pilots", "Charts")])
    try screen.type("/\(typed)\r")
    #expect(screen.commands.isEmpty)
    #expect(screen.shows("Search › "))
  }

  @Test func genresAndComposersAreFoundAndOpen() throws {
    let screen = try Screen()
    try screen.add([tags("Lamp", "Moss", "Wires", [.genre: "Quiet Dub", .composer: "Ann Quill"])])
    try screen.type("/qui")
    #expect(
      screen.words()[4...7].map { $0.prefix(9) } == [
        "Genres", "Quiet Dub", "Composers", "Ann Quill",
      ])
    try screen.type("\tg\r")
    #expect(screen.shows("Search › Quiet Dub"))
    #expect(screen.shows("Lamp"))
  }

  @Test func resultsCanBeSortedAndPlayInThatOrder() throws {
    let screen = try Screen()
    try screen.add(
      [("Zed B", "1990"), ("Zed C", "1980"), ("Zed A", "2000")].map {
        tags($0, "Moss", $1, [.year: $1])
      })
    try screen.type("/zed\t:sort year reversed\r")
    #expect(screen.shows("by year, reversed"))
    #expect(
      screen.words().filter { $0.hasPrefix("Zed") }.map { $0.prefix(5) } == [
        "Zed A", "Zed B", "Zed C",
      ])

    try screen.type("\r")
    guard case .queue(.play(let selection, _, _)) = screen.commands.first else {
      Issue.record("Enter did not play")
      return
    }
    #expect(
      try screen.services.finder.songs(knownIn: selection).map(\.title) == [
        "Zed A", "Zed B", "Zed C",
      ])
  }
}
