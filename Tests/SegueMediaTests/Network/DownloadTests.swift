import SegueCore
import SegueSystem
import Testing

@testable import SegueMedia

struct DownloadTests {
  private let rig: DownloadRig

  init() throws { rig = try DownloadRig() }

  // MARK: Ranges

  @Test func aFileComesInRangesAndNoByteTwice() throws {
    #expect(try rig.readAll() == rig.file)
    #expect(rig.server.requests.count > 1)
    #expect(rig.server.sentBytes == rig.file.count)
  }

  @Test func aReadFarAheadDoesNotFetchWhatLiesBefore() throws {
    let rig = try DownloadRig(fileSize: 4 * DownloadState.memoryWindow)
    rig.options.cache = .off
    let offset = rig.file.count - 1000
    #expect(try rig.open().bytes(1000, at: offset) == Array(rig.file[offset...]))
    let ranges = rig.server.requests.compactMap(\.range)
    #expect(!ranges.contains { $0.contains(offset - 1) })
  }

  @Test func bytesThatWereDroppedFromMemoryAreFetchedAgain() throws {
    let rig = try DownloadRig(fileSize: 4 * DownloadState.memoryWindow)
    rig.options.cache = .off
    let source = try rig.open()
    #expect(try source.bytes(rig.file.count, at: 0).elementsEqual(rig.file))
    #expect(try source.bytes(1000, at: 0) == Array(rig.file[..<1000]))
    #expect(rig.server.requests.count { $0.range?.lowerBound == 0 } == 2)
  }

  @Test(arguments: [true, false], [true, false])
  func aFileComesWholeFromAnyKindOfServer(servesRanges: Bool, statesLength: Bool) throws {
    rig.server.state.update { state in
      state.servesRanges = servesRanges
      state.statesLength = statesLength
    }
    let source = try rig.open()
    #expect(try source.bytes(rig.file.count + 1, at: 0) == rig.file)
    #expect(source.length == rig.file.count)
  }

  @Test func twoReadersOfOneAddressShareItsDownload() throws {
    let sources = [try rig.open(), try rig.open()]
    for source in sources {
      #expect(try source.bytes(rig.file.count, at: 0) == rig.file)
    }
    #expect(rig.server.sentBytes == rig.file.count)
  }

  @Test func aRedirectIsFollowedAndItsHeadersAreNotTakenForTheFile() throws {
    let redirect = "HTTP/1.1 302 Found\r\nLocation: /moved\r\nIcy-MetaInt: 4\r\nContent-Length: 0"
    rig.server.state.update { $0.faults = [.raw(Array("\(redirect)\r\n\r\n".utf8))] }
    #expect(try rig.readAll() == rig.file)
    #expect(rig.server.requests.prefix(2).map(\.path) == ["/song", "/moved"])
  }

  // MARK: Faults

  @Test func aCutConnectionGoesOnFromTheByteWhereItBroke() throws {
    rig.server.state.update { $0.faults = [.cut(after: 5000)] }
    #expect(try rig.readAll() == rig.file)
    #expect(rig.server.requests[1].range?.lowerBound == 5000)
    #expect(rig.server.sentBytes == rig.file.count)
  }

  @Test func aCutConnectionWithoutRangesStartsOverAndLosesNothing() throws {
    rig.server.state.update { state in
      state.servesRanges = false
      state.faults = [.cut(after: 5000)]
    }
    #expect(try rig.readAll() == rig.file)
    #expect(rig.server.sentBytes == 5000 + rig.file.count)
  }

  @Test func aSilentConnectionIsGivenUpAndTriedAgain() throws {
    rig.options.stallSeconds = 0.5
    rig.server.state.update { $0.faults = [.stall(after: 5000)] }
    #expect(try rig.readAll() == rig.file)
    let cause = "The server stopped answering"
    #expect(rig.reasons.contains(.retrying(attempt: 1, of: rig.options.retries, cause: cause)))
  }

  @Test func aBusyServerIsTriedAgainAndTheReaderHearsOfEachTry() throws {
    rig.server.state.update { $0.faults = [.status(503), .status(429)] }
    #expect(try rig.readAll() == rig.file)
    #expect(rig.retries == [1, 2])
  }

  @Test func theRetriesRunOut() throws {
    rig.options.retries = 1
    rig.server.state.update { $0.faults = [.status(503), .status(503)] }
    let failure = Failure("The server answered 503, after 1 retry", kind: .network)
    #expect(throws: failure) { try rig.readAll() }
    #expect(rig.server.requests.count == 2)
  }

  @Test func aTryThatBringsSomethingEarnsTheRetriesBack() throws {
    rig.options.retries = 1
    rig.server.state.update { $0.faults = [.cut(after: 10), .cut(after: 10), .cut(after: 10)] }
    #expect(try rig.readAll() == rig.file)
    #expect(rig.server.requests.prefix(4).map(\.range?.lowerBound) == [0, 10, 20, 30])
  }

  @Test func aFileThatIsNotThereIsNotAskedForAgain() throws {
    rig.server.state.update { $0.faults = [.status(404)] }
    #expect(throws: Failure("The server answered 404 Not Found", kind: .notFound)) {
      try rig.readAll()
    }
    #expect(rig.server.requests.count == 1)
  }

  @Test func twoVersionsOfAFileAreNeverJoined() throws {
    rig.options.retries = 100
    rig.server.state.update { state in
      state.faults = [.cut(after: 5000)] + Array(repeating: .status(503), count: 100)
    }
    let source = try rig.open()
    #expect(try source.bytes(5000, at: 0) == Array(rig.file[..<5000]))
    rig.server.state.update { state in
      state.version = "\"2\""
      state.faults = []
    }
    #expect(throws: Failure("The file changed on the server while it played", kind: .network)) {
      try source.bytes(5000, at: 5000)
    }
  }

  // MARK: Broadcasts

  @Test(arguments: ["ICY 200 OK", "HTTP/1.0 200 OK"])
  func aBroadcastGivesItsSoundAndItsTitleAndIsNotCached(statusLine: String) throws {
    var answer = Array("\(statusLine)\r\nicy-metaint: 4\r\n\r\n".utf8)
    answer += [1, 2, 3, 4]
    answer += icyBlock(title: "On Air")
    answer += [5, 6]
    rig.options.retries = 0
    rig.server.state.update { $0.faults = [.raw(answer)] }
    let source = try rig.open()
    #expect(source.isLive)
    #expect(try source.bytes(4, at: 0) + source.bytes(2, at: 4) == [1, 2, 3, 4, 5, 6])
    #expect(source.broadcast?.title == "On Air")
    #expect(try rig.cache.usage.streams == 0)
  }

  @Test func aStationWithoutTitlesIsABroadcastToo() throws {
    let answer = "HTTP/1.0 200 OK\r\nICY-Name: Test\r\n\r\nsound"
    rig.options.retries = 0
    rig.server.state.update { $0.faults = [.raw(Array(answer.utf8))] }
    #expect(try rig.open().isLive)
  }
}
