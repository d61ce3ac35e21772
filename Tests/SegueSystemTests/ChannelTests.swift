import SegueCore
import SegueSystem
import Testing

struct ChannelTests {
  private let sender: Channel
  private let receiver: Channel

  init() throws { (sender, receiver) = try Channel.pair() }

  @Test func fieldsAndTheWholeMessageEachFollowTheirLength() throws {
    try sender.socket.write([0, 0, 0, 10, 0, 0, 0, 2, 7, 8, 0, 0, 0, 0])
    #expect(try receiver.receive()?.fields == [[7, 8], []])
  }

  @Test func aMessageCarriesAnOpenFile() throws {
    let file = try File.inMemory()
    try file.write([1, 2, 3])
    try sender.send([[9], []], descriptors: [file.descriptor])
    let message = try #require(try receiver.receive())
    #expect(message.fields == [[9], []])
    #expect(try message.files.map { try $0.read(10, at: 0) } == [[1, 2, 3]])
  }

  @Test func aFieldLongerThanItsMessageIsRefused() throws {
    try sender.socket.write([0, 0, 0, 5, 0, 0, 0, 2, 7])
    #expect(throws: Failure.self) { try receiver.receive() }
  }

  @Test func aMessageOverTheLimitIsRefused() throws {
    try sender.send([Array("more than ten bytes".utf8)])
    #expect(throws: Failure.self) { try receiver.receive(limit: 10) }
  }

  @Test func halfAMessageFromAnEndThatHasGoneIsNoMessage() throws {
    func abandonedChannel() throws -> Channel {
      let (leaver, stayer) = try Channel.pair()
      try leaver.socket.write([0, 0, 0, 10, 0, 0])
      return stayer
    }
    #expect(try abandonedChannel().receive() == nil)
  }
}
