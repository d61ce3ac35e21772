import SegueCore
import SegueSystem
import Testing

@testable import SegueMedia

struct StreamCacheTests {
  private let rig: DownloadRig

  init() throws { rig = try DownloadRig() }

  @Test func aLaterDownloadFetchesOnlyWhatTheCacheLacks() throws {
    try rig.cacheStart(5000)
    #expect(try rig.readAll() == rig.file)
    #expect(rig.server.sentBytes == rig.file.count)
  }

  @Test func aPartOfAnOlderVersionIsNotBuiltOn() throws {
    try rig.cacheStart(5000)
    let newFile = noise(rig.file.count, seed: 2)
    rig.server.state.update { state in
      state.file = newFile
      state.version = "\"2\""
    }
    #expect(try rig.readAll() == newFile)
  }

  @Test func aWholeFileIsOnlyAskedAbout() throws {
    try cacheWholeFile()
    #expect(try rig.readAll() == rig.file)
    #expect(rig.server.requests.map(\.method) == ["HEAD"])
  }

  @Test func aWholeFilePlaysWhileTheServerIsDown() throws {
    try cacheWholeFile()
    rig.server.state.update { $0.isDown = true }
    #expect(try rig.readAll() == rig.file)
    #expect(rig.retries.isEmpty)
  }

  @Test func aChangeIsNoticedOnAServerThatRefusesToSendHeadersAlone() throws {
    try cacheWholeFile()
    let newFile = noise(rig.file.count - 1, seed: 2)
    rig.server.state.update { state in
      state.file = newFile
      state.faults = [.status(405)]
    }
    #expect(try rig.readAll() == newFile)
    #expect(rig.server.requests.prefix(2).map(\.range) == [nil, 0..<1])
  }

  @Test func inDownloadModeReadingBeginsWhenAllHasCome() throws {
    rig.options.cache = .download
    rig.server.state.update { $0.faults = [nil, .status(503)] }
    #expect(try !rig.open().isSlow)
  }

  @Test func aFileLargerThanTheCachePlaysAndIsNotKept() throws {
    rig.options.cacheBytes = rig.file.count - 1
    #expect(try rig.readAll() == rig.file)
    #expect(try rig.cache.usage.streams == 0)
  }

  @Test func aCacheThatCannotBeMadeIsDoneWithout() throws {
    try FileSystem.write([], to: rig.cache.folder)
    #expect(try rig.readAll() == rig.file)
  }

  @Test func trimmingDropsTheStreamUsedLongestAgoButNoneInUse() throws {
    let inUse = try store("/oldest")
    try store("/older")
    try store("/newest")
    try rig.cache.trim(to: rig.cache.usage.bytes - 1)
    #expect(try heldCount("/older") == 0)
    #expect(try heldCount("/newest") == rig.file.count)
    #expect(try inUse.savedContents().heldCount == rig.file.count)
  }

  @Test func theFilesOfTheFirstReleaseAreReadAndWrittenAlike() throws {
    let address = try #require(WebAddress("http://127.0.0.1/a.flac"))
    let stem = rig.cache.folder / "28ulq28ogshbkhgjm1nqybrl8"
    let parts = Array("\"tag\"\n100\n0 10\n40 50".utf8)
    try FileSystem.makeFolders(rig.cache.folder)
    try FileSystem.write(noise(50), to: stem.appending(".data"))
    try FileSystem.write(parts, to: stem.appending(".parts"))

    let stream = try #require(try rig.cache.open(WebFile(address)))
    let held = RangeSet([0..<10, 40..<50])
    let contents = StreamContents(validator: Validator("\"tag\""), length: 100, held: held)
    #expect(try stream.savedContents() == contents)
    #expect(Array(contents.text.utf8) == parts)
  }

  @Test func claimsThatAreMalformedOrBeyondTheDataAreIgnored() {
    let contents = StreamContents(text: "v\n100\n0 10\n30 20\n-5 3\nx y\n40 51", storedSize: 50)
    #expect(contents.held == RangeSet(0..<10))
  }

  private func cacheWholeFile() throws {
    #expect(try rig.readAll() == rig.file)
    #expect(try rig.savedContents().isComplete)
    rig.server.state.update { $0.requests = [] }
  }

  @discardableResult
  private func store(_ path: String) throws -> CachedStream {
    // The times of files move in steps of some milliseconds.
    Clock.sleep(0.02)
    let stream = try #require(try rig.cache.open(WebFile(rig.server.address(path))))
    try stream.file.write(rig.file)
    try stream.save(StreamContents(length: rig.file.count, held: RangeSet(rig.file.indices)))
    return stream
  }

  private func heldCount(_ path: String) throws -> Int? {
    try rig.cache.open(WebFile(rig.server.address(path)))?.savedContents().heldCount
  }
}
