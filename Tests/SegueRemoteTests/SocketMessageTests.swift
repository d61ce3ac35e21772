import Glibc
import SegueCore
import SegueSystem
import Testing

@testable import SegueRemote

/// Two ends of a socket.
private struct Wire {
  let sender: Channel
  let receiver: Channel

  init() throws {
    let ends = try Channel.pair()
    sender = ends.0
    receiver = ends.1
  }

  /// The fields of the next message, as a release without these types would read them.
  func receiveTexts() throws -> [String] {
    let message = try #require(try receiver.receive())
    return message.fields.map { String(decoding: $0, as: UTF8.self) }
  }

  func send(texts: [String]) throws { try sender.send(texts.map { Array($0.utf8) }) }
}

/// A message, and the fields that Segue 0.1.0 has for it.
private struct Released<Message: Sendable>: Sendable {
  let message: Message
  let fields: [String]

  init(_ message: Message, _ fields: [String]) {
    self.message = message
    self.fields = fields
  }
}

private let screenRequest: ScreenRequest = ScreenRequest(
  words: ["a.mp3"], folder: "/music",
  environment: ["TERM": "xterm", "LANG": "C.UTF-8", "KITTY_WINDOW_ID": "7"])

private let requests: [Released<Request>] = [
  Released(
    .run(words: ["seek", "", "+5"], folder: "/music"),
    ["run", segueVersion, "/music", "seek", "", "+5"]),
  Released(
    .attach(screenRequest),
    [
      "attach", segueVersion, "/music",
      "xterm", "", "", "", "", "C.UTF-8", "", "", "", "", "", "7",
      "a.mp3",
    ]),
  Released(.refresh, ["refresh", segueVersion]),
  Released(.quit, ["quit", segueVersion]),
]

private let answers: [Released<Answer>] = [
  Released(.output("One\n"), ["output", "One\n"]),
  Released(.warning("Not found"), ["warning", "Not found"]),
  Released(.progress(""), ["progress", ""]),
  Released(.suspend, ["suspend"]),
  Released(.commandEnded(status: 2), ["exit", "2"]),
  Released(.refused(reason: "Too large"), ["exit", "1", "Too large"]),
  Released(
    .screenEnded(ScreenEnd(status: 0, message: "", wasCutOff: false)), ["exit", "0", "", ""]),
  Released(
    .screenEnded(ScreenEnd(status: 1, message: "Moved", wasCutOff: true)),
    ["exit", "1", "Moved", "cut off"]),
]

private let events: [Released<TerminalEvent>] = [
  Released(.resize, ["resize"]),
  Released(.suspend, ["suspend"]),
  Released(.resume, ["resume"]),
  Released(.hangUp, ["hangUp"]),
]

private let reports: [Released<StartReport>] = [
  Released(.ready, ["ready"]),
  Released(.busy, ["busy"]),
  Released(.failed(reason: "Torn", isLibraryDamaged: true), ["exit", "damaged", "Torn"]),
  Released(.failed(reason: "No room", isLibraryDamaged: false), ["exit", "", "No room"]),
]

@Suite private struct SocketMessageTests {
  let wire: Wire

  init() throws { wire = try Wire() }

  @Test(arguments: requests)
  func aRequestIsWrittenAndReadAsReleased(_ released: Released<Request>) throws {
    wire.sender.send(request: released.message)
    #expect(try wire.receiveTexts() == released.fields)
    try wire.send(texts: released.fields)
    #expect(try wire.receiver.receiveRequest()?.request == released.message)
  }

  @Test(arguments: answers)
  func anAnswerIsWrittenAndReadAsReleased(_ released: Released<Answer>) throws {
    wire.sender.send(answer: released.message)
    #expect(try wire.receiveTexts() == released.fields)
    try wire.send(texts: released.fields)
    #expect(try wire.receiver.receiveAnswer() == released.message)
  }

  @Test(arguments: events)
  func aTerminalEventIsWrittenAndReadAsReleased(_ released: Released<TerminalEvent>) throws {
    wire.sender.send(event: released.message)
    #expect(try wire.receiveTexts() == released.fields)
    try wire.send(texts: released.fields)
    #expect(wire.receiver.receiveEvent() == released.message)
  }

  @Test(arguments: reports)
  func aStartReportIsWrittenAndReadAsReleased(_ released: Released<StartReport>) throws {
    wire.sender.send(report: released.message)
    #expect(try wire.receiveTexts() == released.fields)
    try wire.send(texts: released.fields)
    #expect(try wire.receiver.receiveReport() == released.message)
  }

  @Test func aStartingPlayersProgressReachesTheLauncher() throws {
    wire.sender.send(report: .busy)
    #expect(try wire.receiver.receiveReport() == .busy)
  }

  @Test func eachFieldAndTheWholeMessageFollowTheirLengths() {
    wire.sender.send(answer: .commandEnded(status: 0))
    var bytes = [UInt8](repeating: 0, count: 100)
    let count = read(wire.receiver.socket.descriptor, &bytes, bytes.count)
    #expect(Array(bytes.prefix(count)) == Array("\0\0\0\u{D}\0\0\0\u{4}exit\0\0\0\u{1}0".utf8))
  }

  @Test func namesThatAreNotUTF8ArriveAsTheyWereTyped() throws {
    let word = CommandWord(bytes: [0xE9, 0xFF])
    let request = Request.run(words: ["play", word], folder: FilePath(bytes: [0x2F, 0xFE]))
    wire.sender.send(request: request)
    #expect(try wire.receiver.receiveRequest()?.request == request)
  }

  @Test func descriptorsArriveWithTheirRequest() throws {
    let lent = try Wire()
    wire.sender.send(request: .attach(screenRequest), descriptors: [lent.sender.socket.descriptor])
    let file = try #require(try wire.receiver.receiveRequest()?.files.first)
    Channel(file).send(event: .resize)
    #expect(lent.receiver.receiveEvent() == .resize)
  }

  @Test(arguments: ["run", "attach", "refresh", "a later kind"])
  func aRequestFromAnotherVersionIsRefusedWithAdvice(kind: String) throws {
    try wire.send(texts: [kind, "99.0"])
    let failure = #expect(throws: Failure.self) { try wire.receiver.receiveRequest() }
    #expect(failure?.message.contains("this is Segue 99.0. Run \"segue quit\"") == true)
  }

  @Test func quitIsObeyedFromAnyVersion() throws {
    try wire.send(texts: ["quit", "99.0"])
    #expect(try wire.receiver.receiveRequest()?.request == .quit)
  }

  @Test func anAnswerOfALaterReleaseIsPassedOver() throws {
    try wire.send(texts: ["a later kind", "x"])
    try wire.send(texts: ["exit", "0"])
    #expect(try wire.receiver.receiveAnswer() == .commandEnded(status: 0))
  }

  @Test func aLauncherThatHasGoneHasHungUp() throws {
    let playersEnd = try Wire().receiver
    #expect(playersEnd.receiveEvent() == .hangUp)
  }
}
