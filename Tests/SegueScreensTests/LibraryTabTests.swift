import SegueCore
import SegueScreens
import ServicesTestSupport
import TestSupport
import Testing

@Suite struct LibraryTabTests {
  @Test func enterWaitsForTheResultsOfWhatWasTyped() throws {
    let screen = try Screen()
    screen.heldBack = []
    try screen.type("/bra\r")
    let loads = try #require(screen.heldBack)
    screen.heldBack = nil

    for earlier in loads.dropLast() {
      try screen.perform(earlier)
    }
    #expect(screen.commands.isEmpty)

    try screen.perform(try #require(loads.last))
    let results = Selection.list(ListQuery(.everything, filter: "bra"))
    #expect(screen.commands == [.queue(.play(results, from: RowID.song(2)))])
  }

  @Test func newSongsDoNotMoveTheSelection() throws {
    let screen = try Screen()
    try screen.type("j")
    try screen.services.add((0..<50).map { tags("Aardvark \($0)") })
    try screen.services.add((0..<50).map { tags("Zed \($0)") })
    try screen.send(.libraryChanged(.songs, isEmpty: false))
    #expect(screen.shows("105 songs"))
    #expect((4...6).contains(try #require(screen.row(of: "Bravo"))))

    try screen.type("a")
    #expect(screen.commands == [.queue(.add(.rows([RowID.song(2)]), next: false))])
  }

  @Test func theEndOfASearchIsItsLastMatch() throws {
    let screen = try Screen()
    try screen.services.add((0..<600).map { tags("Zed \($0)") })
    try screen.type("/zed\t")
    #expect(screen.shows("many results"))
    try screen.type("G")
    #expect(screen.shows("600 results"))
  }

  @Test func markingAllOfASearchWaitsForTheRestOfIt() throws {
    let screen = try Screen()
    try screen.services.add((0..<600).map { tags("Zed \($0)") })
    try screen.type("/zed\t")
    #expect(screen.shows("many results"))
    try screen.type("V")
    #expect(screen.shows("600 marked"))
  }

  @Test func choosingAnOrderAgainReversesItAndTotalsStayInView() throws {
    let screen = try Screen()
    try screen.type(":sort title\rt\r")
    let bravo = try #require(screen.row(of: "Bravo"))
    let alpha = try #require(screen.row(of: "Alpha"))
    #expect(bravo < alpha)
    #expect(screen.shows("5 songs"))
  }

  @Test func theActionMenuLeadsToASongsArtist() throws {
    let screen = try Screen()
    try screen.type(".")
    let link = try #require(screen.row(of: "Go to Tin Orchard"))
    try screen.send(.mouse(Mouse(.press, x: 40, y: link)))
    #expect(screen.shows("Songs › Tin Orchard"))
    #expect(screen.shows("Harbours"))
    #expect(!screen.shows("Bravo"))
  }

  @Test func aPlaylistIsRenamedAndExportedByItsID() throws {
    let screen = try Screen()
    try screen.services.run("playlist create Road")
    let road = try #require(try screen.library.playlists().first { $0.name == "Road" })
    try screen.type(":list playlists\r")
    let row = try #require(screen.row(of: "Road"))
    try screen.send(.mouse(Mouse(.press, x: 10, y: row)))

    try screen.type("es\rw\r\r")
    let rename = Command.playlist(.rename(.id(road.id), to: "Roads"))
    let export = Command.playlist(.export(.id(road.id), to: "/Road.m3u8", relative: false))
    #expect(screen.commands == [rename, export])
  }
}
