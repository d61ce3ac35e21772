import SegueCore
import TestSupport
import Testing

@testable import SegueMedia

struct MP3SeekTests {
  private static let constant = ["-b:a", "64k"]
  private static let variable = ["-q:a", "7"]
  private static let headerless = ["-write_xing", "0"]

  /// Two minutes of noise that comes and goes.
  private func song(_ options: [String], in scratch: Scratch) throws -> FilePath {
    let noise = "anoisesrc=d=120:r=22050:seed=1,tremolo=f=0.2:d=1"
    let input = ["-f", "lavfi", "-i", noise, "-map", "1", "-compression_level", "9"]
    return try scratch.tone("a.mp3", options: input + options)
  }

  private func sound(of source: any ByteSource, at seconds: Double) throws -> [Float]? {
    let decoder = try Decoders.open(source)
    try decoder.seek(to: seconds)
    return try decoder.read()?.samples
  }

  @Test(arguments: [constant, constant + headerless, variable, variable + headerless])
  func aShortcutLandsOnTheSampleThatReadingThroughDoes(options: [String]) throws {
    let scratch = try Scratch()
    let path = try song(options, in: scratch)
    let inMemory = MemorySource(try scratch.contents(of: path))
    for seconds in [100.123, 60.5, 110, 119.9, 125] {
      let expected = try sound(of: inMemory, at: seconds)
      #expect((expected != nil) == (seconds < 120))
      #expect(try sound(of: FileSource(path), at: seconds) == expected)
    }

    let isConstant = options.starts(with: Self.constant)
    let start = try Container.identify(inMemory).start
    let grid = try MPEGGrid.of(inMemory, range: start..<(inMemory.length ?? 0))
    #expect((grid != nil) == isConstant)
    #expect((try MP3Index.kept(for: FileSource(path).status) != nil) == !isConstant)
  }

  @Test func aSeekThatIsGivenUpLeavesItsWayToTheNext() throws {
    let scratch = try Scratch()
    let path = try song(Self.variable, in: scratch)
    var blocksRead = 0
    let source = try FileSource.forPlaying(path) {
      blocksRead += 1
      if MP3Index.kept(for: try FileSource(path).status) != nil { throw Failure.cancelled }
    }
    #expect(throws: Failure.cancelled) { try sound(of: source, at: 119) }
    #expect(blocksRead > 1)

    let inMemory = MemorySource(try scratch.contents(of: path))
    #expect(try sound(of: FileSource(path), at: 119) == sound(of: inMemory, at: 119))
  }

  @Test func aFileWithJunkInItHasNoGrid() throws {
    let frames = Array(repeating: silentMP3, count: 50).flatMap(\.self)
    #expect(try MPEGGrid.of(MemorySource(frames), range: frames.indices) != nil)
    let spliced = frames + .zeros(30) + frames
    #expect(try MPEGGrid.of(MemorySource(spliced), range: spliced.indices) == nil)
  }
}
