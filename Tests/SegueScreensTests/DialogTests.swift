import SegueCore
import SegueScreens
import ServicesTestSupport
import TestSupport
import Testing

@Suite struct DialogTests {
  @Test func theCommandLineCompletesCommandsAndPlaylists() throws {
    let screen = try Screen()
    try screen.services.run("playlist create 'Zebra Trip'")
    try screen.type(":playli\tpl\tz\t\r")
    #expect(screen.commands == [.playlist(.play(.named("Zebra Trip"), wait: false))])
  }

  @Test func helpIsSearchable() throws {
    let screen = try Screen()
    try screen.type("?")
    #expect(screen.shows("Go to Sync"))
    try screen.type("shuff")
    #expect(screen.shows("Turn shuffle on or off"))
    #expect(!screen.shows("Go to Sync"))
  }

  @Test func aPathIsCompletedAsFarAsItsCandidatesAgree() throws {
    let screen = try Screen()
    try screen.type("1N/m")
    try screen.send(.pathCompletions(["/music/", "/musicals/"], for: "/m"))
    #expect(screen.shows("› /music "))
    #expect(screen.shows("musicals/"))
  }

  @Test func completionsOfWhatIsNoLongerTypedAreIgnored() throws {
    let screen = try Screen()
    try screen.type("1N/mo")
    try screen.send(.pathCompletions(["/music/"], for: "/m"))
    #expect(screen.shows("› /mo "))
  }

  @Test func aRefusedAnswerComesBackToBeMended() throws {
    let screen = try Screen()
    try screen.type("NRoad Trip\r")
    #expect(!screen.shows("Road Trip"))

    screen.refusal = Failure("It is taken")
    try screen.type("NRoad Trip\r")
    #expect(screen.shows("› Road Trip"))
    #expect(screen.shows("It is taken"))
  }

  @Test func aStrayClickKeepsWhatWasTyped() throws {
    let screen = try Screen()
    try screen.type("e!")
    try screen.send(.mouse(Mouse(.press, x: 0, y: 0)))
    try screen.type("\r")
    let song = Selection.rows([RowID.song(1)])
    #expect(screen.commands == [.song(.edit(song, [.title: "Alpha!"], write: false))])
  }

  @Test func helpIsGroupedByTask() throws {
    let screen = try Screen(width: 200, height: 55)
    try screen.type("?queue")
    let heading = try #require(screen.row(of: "Queueing"))
    #expect(screen.words()[heading + 1] == "a Ctrl-Q Add to the queue")
  }

  @Test func markedSongsAreNumberedFromWhatIsTyped() throws {
    let screen = try Screen()
    try screen.type("xx#")
    try screen.press(.special(.backspace))
    try screen.type("\r")
    #expect(screen.shows("The first number is missing"))
    try screen.type("7")
    #expect(screen.words().contains { $0.contains("Bravo → track 8") })
    try screen.type("\t \r")
    let songs = Selection.rows([.song(1), .song(2)])
    #expect(screen.commands == [.song(.retag(songs, .numbering(from: 7), write: true))])
  }

  @Test func aPatternThatFitsNoNameIsShownNotToAndCannotBeSaved() throws {
    let screen = try Screen()
    try screen.type("%")
    try screen.press(.control("u"))
    try screen.type("{track} - {title}\r")
    #expect(screen.shows("does not fit"))
    #expect(screen.commands.isEmpty)

    try screen.press(.control("u"))
    try screen.type("{album}/{_}/{_}")
    #expect(screen.shows("→ album Tin Orchard"))
  }
}
