import SegueCore
import TestSupport
import Testing

@testable import SegueMedia

struct PlainReaderTests {
  private static let texts = [
    "One", "Ünï 火车", "3/12", "1987-03-02", "(17)", "80", "0.6", "A; B", " spaced ", "", "1",
    "-3.5 dB", "cut\0off", "a=b", String(repeating: "long ", count: 300),
  ]
  private static let otherNames = [
    "REPLAYGAIN_TRACK_GAIN", "replaygain_album_gain", "ALBUM ARTIST", "ORIGINALDATE", "ENCODER",
    "PERFORMER:piano", "RATING:me@example.org", "LYRICS", "CONTENTGROUP", "MUSICBRAINZ_TRACKID",
  ]
  private static let cover =
    Array("METADATA_BLOCK_PICTURE=".utf8) + Array(repeating: 65, count: 400_000)
  private static let title = Array("TITLE=Found".utf8)

  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  private func tone(_ name: FilePath, _ options: String...) throws -> [UInt8] {
    try scratch.contents(of: scratch.tone(name, options: options))
  }

  private func plain(_ source: any ByteSource) throws -> Probe? {
    let container = try Container.identify(source).container
    return try Probe.plain(source, container: container, extent: 0..<(source.length ?? 0))
  }

  /// Gives both bit rates, which the formats count differently.
  @discardableResult
  private func expectAgreement(on bytes: [UInt8]) throws -> (own: Int, tagLibs: Int) {
    var own = try #require(try plain(MemorySource(bytes)))
    let tagLibs = try Probe(of: MemorySource(bytes), pictures: [])
    #expect(own.tags.statedTags == tagLibs.tags.statedTags)
    #expect(own.tags.loudness == tagLibs.tags.loudness)
    let rates = (try #require(own.audio.bitRate), try #require(tagLibs.audio.bitRate))
    own.audio.bitRate = tagLibs.audio.bitRate
    #expect(own.audio == tagLibs.audio)
    return rates
  }

  private func randomComments(using random: inout SeededRandom) -> [[UInt8]] {
    let names = Field.all.flatMap(\.keys.vorbis) + Self.otherNames
    return (0..<Int.random(in: 0...30, using: &random)).compactMap { _ in
      guard let name = names.randomElement(using: &random),
        let text = Self.texts.randomElement(using: &random)
      else { return nil }
      return Array("\(Bool.random(using: &random) ? name : name.lowercased())=\(text)".utf8)
    }
  }

  private func randomItem(of field: Field, using random: inout SeededRandom) -> [UInt8] {
    let number = Int.random(in: 0...130, using: &random).bigEndianBytes(2)
    if field.notation == .position {
      let total = Int.random(in: 0...3, using: &random).bigEndianBytes(2)
      return Retagged.item(field.keys.mp4, type: 0, [.zeros(2) + number + total + .zeros(2)])
    }
    if field.kind == .flag { return Retagged.item("cpil", type: 21, [[number[1] % 2]]) }
    if field == .movementNumber { return Retagged.item("©mvi", type: 21, [number]) }
    if field == .genre, Bool.random(using: &random) {
      return Retagged.item("gnre", type: 0, [number])
    }
    let count = Int.random(in: 1...2, using: &random)
    let texts = Self.texts.shuffled(using: &random).prefix(count)
    return Retagged.item(field.keys.mp4, texts.map { Array($0.utf8) })
  }

  // MARK: Beside TagLib

  @Test func aFLACReadsAsInTagLib() throws {
    let file = try tone("a.flac", "-ac", "2", "-ar", "44100")
    var random = SeededRandom(seed: 1)
    for picture in 0..<100 {
      let comments = randomComments(using: &random)
      let rates = try expectAgreement(on: Retagged.flac(file, comments: comments, picture: picture))
      #expect(rates.own == rates.tagLibs)
    }
  }

  @Test(arguments: ["a.ogg", "a.opus"] as [FilePath])
  func anOggFileReadsAsInTagLibHoweverItIsPaged(name: FilePath) throws {
    let file = try tone(name, "-af", "apad=whole_dur=5")
    let untagged = try expectAgreement(on: file)
    #expect(abs(untagged.own - untagged.tagLibs) <= 1)
    var random = SeededRandom(seed: 2)
    for round in 0..<100 {
      var comments = randomComments(using: &random) + [Array(Self.cover.prefix(round * 200 + 30))]
      comments.shuffle(using: &random)
      let usual = Int.random(in: 1...20, using: &random)
      let isEven = round.isMultiple(of: 2)
      let bytes = Retagged.ogg(file, comments: comments) {
        isEven ? usual : Int.random(in: 1...usual, using: &random)
      }
      let rates = try expectAgreement(on: bytes)
      // TagLib counts the headers of the tag's pages as sound.
      #expect(rates.own <= rates.tagLibs)
    }
  }

  @Test(arguments: ["aac", "alac"])
  func anMP4ReadsAsInTagLib(codec: String) throws {
    let file = try tone("a.m4a", "-c:a", codec)
    var random = SeededRandom(seed: 3)
    for _ in 0..<100 {
      let fields = Field.all.filter { _ in Bool.random(using: &random) }
      var items = fields.map { randomItem(of: $0, using: &random) }
      items.append(Retagged.item("----:replaygain_track_gain", [Array("-3.5 dB".utf8)]))
      items.append(Retagged.item("----:iTunNORM", type: 0, [[0xFF, 0]]))
      items.append(Retagged.item("covr", type: 13, [.zeros(50)]))
      let rates = try expectAgreement(on: Retagged.mp4(file, items: items.shuffled(using: &random)))
      // TagLib rounds twice.
      #expect(abs(rates.own - rates.tagLibs) <= 1)
    }
  }

  // MARK: Pictures

  @Test func noPictureIsRead() throws {
    let item = Retagged.item("©nam", [Array("Found".utf8)])
    let files = [
      try Retagged.flac(tone("a.flac"), comments: [Self.cover, Self.title], picture: 400_000),
      Retagged.ogg(try tone("a.ogg"), comments: [Self.cover, Self.title]) { 16 },
      Retagged.ogg(try tone("a.opus"), comments: [Self.cover, Self.title]) { 255 },
      try Retagged.mp4(
        tone("a.m4a"), items: [Retagged.item("covr", type: 13, [Self.cover]), item]),
    ]
    for file in files {
      let source = WatchedSource(file)
      #expect(try plain(source)?.tags.statedTags.title == "Found")
      #expect(source.bytesRead < 20_000)
    }
  }

  @Test func tagLibIsShownNoPicture() throws {
    let picture = [0] + Array("image/png\0\u{3}\0".utf8) + Self.cover
    let item = Retagged.item("©nam", [Array("Found".utf8)])
    let tag = id3(version: 3, [("APIC", picture), textFrame("TIT2", "Found")])
    var wave = steadyWave(level: 1, seconds: 0.1) + Chunk.bytes("id3 ", tag, isBigEndian: false)
    wave.replaceSubrange(4..<8, with: (wave.count - 8).littleEndianBytes(4))
    let files = [
      tag + silentMP3,
      wave,
      try Retagged.flac(tone("a.flac"), comments: [Self.title], picture: 400_000),
      try Retagged.mp4(
        tone("a.m4a"), items: [Retagged.item("covr", type: 13, [Self.cover]), item]),
    ]
    for file in files {
      let source = WatchedSource(file)
      let probe = try Probe(of: source, pictures: PictureRanges.all(in: source))
      #expect(probe.tags.statedTags.title == "Found")
      #expect(source.bytesRead < 40_000)
    }
  }

  // MARK: What is left to TagLib

  @Test func unusualCommentsAreLeft() throws {
    let file = try tone("a.flac")
    let unusual = [Array("CHAPTER001=00:00".utf8), Array("TITLE=".utf8) + [0xE9], Array("no".utf8)]
    for comment in unusual {
      #expect(try plain(MemorySource(Retagged.flac(file, comments: [comment]))) == nil)
    }
  }

  @Test func aFieldThatAnMP4GivesTwiceIsLeft() throws {
    let items = [Retagged.item("gnre", type: 0, [[0, 1]]), Retagged.item("©gen", [Self.title])]
    #expect(try plain(MemorySource(Retagged.mp4(tone("a.m4a"), items: items))) == nil)
  }

  @Test func anOggFileWithAPageMissingFromItsTagsIsLeft() throws {
    var bytes = Retagged.ogg(try tone("a.ogg"), comments: [Self.cover, Self.title]) { 16 }
    let lost = OggPageLayout.all(in: bytes)[5]
    bytes.removeSubrange(lost.start..<lost.end)
    #expect(try plain(MemorySource(bytes)) == nil)
  }
}
