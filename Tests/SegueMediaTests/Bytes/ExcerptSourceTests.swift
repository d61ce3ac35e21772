import SegueCore
import SegueSystem
import TestSupport
import Testing

@testable import SegueMedia

struct ExcerptSourceTests {
  @Test(arguments: [1, 4096, 32_768, 32_769, 700_001])
  func itGivesTheFilesBytesInAnyOrder(size: Int) throws {
    let scratch = try Scratch()
    var random = SeededRandom(seed: UInt64(size))
    let bytes = (0..<size).map { UInt8(truncatingIfNeeded: $0 &* 31 &+ $0 / 251) }
    let path = try scratch.write("a", bytes)
    for source in [try ExcerptSource(path), try FileSource.forPlaying(path)] as [any ByteSource] {
      var offset = 0
      for _ in 0..<200 {
        if Bool.random(using: &random) { offset = Int.random(in: 0...size, using: &random) }
        let count = Int.random(in: 0...20_000, using: &random)
        #expect(try source.bytes(count, at: offset) == Array(bytes.part(offset, count)))
        offset += count
      }
    }
  }

  @Test func aFileThatShrinksIsAFailureAndNoShorterFile() throws {
    let scratch = try Scratch()
    let path = try scratch.write("a", .zeros(100_000))
    let source = try ExcerptSource(path)
    try File.writable(path).truncate(to: 50_000)
    #expect(throws: Failure.cutShortWhileRead) { try source.bytes(2000, at: 49_000) }
  }

  @Test func readingAheadGrowsWithTheRunAndStartsOverAtAJump() {
    var ahead = ReadAhead()
    let block = 1 << 16
    var fetchedEnd = 0
    for start in stride(from: 0, to: 100 * block, by: block) {
      let range = ahead.range(afterReading: start..<(start + block))
      if !range.isEmpty {
        #expect(range.lowerBound == max(fetchedEnd, start + block))
        fetchedEnd = range.upperBound
      }
      #expect((block...(16 * block)).contains(fetchedEnd - start - block))
    }
    #expect(fetchedEnd >= 108 * block)
    #expect(ahead.range(afterReading: (500 * block)..<(501 * block)).count == 2 * block)
  }
}
