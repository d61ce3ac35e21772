import SegueCore
import TestSupport
import Testing

@testable import SegueMedia

struct ID3ReaderTests {
  @Test func itAgreesWithTagLib() throws {
    let scratch = try Scratch()
    var random = SeededRandom(seed: 5)
    for _ in 0..<200 {
      let version = try #require([ID3v2Version.two, .three, .four].randomElement(using: &random))
      let gain = textFrame(version == .two ? "TXX" : "TXXX", "replaygain_track_gain\0-3.5 dB")
      let frames = try randomFrames(of: version, using: &random) + [gain]
      let version1 = Bool.random(using: &random) ? version1Tag : nil
      let bytes = id3(version: version.rawValue, frames) + silentMP3 + (version1 ?? [])
      let path = try scratch.write("a.mp3", bytes)

      let own = try #require(try ID3Reader.read(FileSource(path), version1: version1))
      let tagLibs = try #require(try TaggedFile(FileSource(path), container: .mp3)).tags
      #expect(own.tags(of: path) == tagLibs.tags(of: path))
      #expect(own.loudness == tagLibs.loudness)
      #expect(own.loudness.trackGain == -3.5)
    }
  }

  @Test func itLeavesAFrameInAnUnknownEncodingToTagLib() throws {
    let unknownEncoding: UInt8 = 9
    let tag = id3(version: 3, [("TIT2", [unknownEncoding] + "Title".utf8)])
    #expect(try ID3Reader.read(MemorySource(tag + silentMP3), version1: nil) == nil)
  }

  private var version1Tag: [UInt8] {
    let texts = ["Old title", "Old artist", ""].map { $0.filled(to: ID3v1Layout.textSize) }
    let emptyComment = [UInt8].zeros(29)
    let track: UInt8 = 7
    let genre: UInt8 = 13
    return Array("TAG\(texts.joined())1987".utf8) + emptyComment + [track, genre]
  }

  private func randomFrames(
    of version: ID3v2Version, using random: inout SeededRandom
  ) throws -> [SampleFrame] {
    var frames: [SampleFrame] = []
    for field in Field.all where Bool.random(using: &random) {
      frames.append(try randomFrame(of: field, in: version, using: &random))
    }
    return frames
  }

  private func randomFrame(
    of field: Field, in version: ID3v2Version, using random: inout SeededRandom
  ) throws -> SampleFrame {
    let idAndDescription = version.frameID(of: field).split(separator: ":").map(String.init)
    let id = idAndDescription[0]
    if field == .rating {
      return (
        id: id, body: Array("me@example.org\0".utf8) + [UInt8.random(in: 0...255, using: &random)]
      )
    }
    let description = field == .comment ? [""] : idAndDescription.dropFirst()
    let text = try #require(texts(for: field).randomElement(using: &random))
    let bodies = try bodies(of: description + [text], in: version)
    var body = try #require(bodies.randomElement(using: &random))
    if field == .comment { body.insert(contentsOf: "eng".utf8, at: 1) }
    return (id: id, body: body)
  }

  private func texts(for field: Field) -> [String] {
    switch field.notation {
    case .position: ["3", "03/12"]
    case .date: ["1999"]
    case .genre: ["Rock", "(17)", "8", "(9)Metal"]
    case .plain, .albumCredit: ["1", "Plain", "Café", "AC/DC", "A; B", " padded ", "Ünï 🌠 彗星"]
    }
  }

  /// The texts in each encoding that can hold them. A body's first byte names its encoding.
  private func bodies(of texts: [String], in version: ID3v2Version) throws -> [[UInt8]] {
    let text = texts.joined(separator: "\0")
    let marked = texts.map { "\u{FEFF}" + $0 }.joined(separator: "\0")
    var bodies: [[UInt8]] = [[1] + (try encoded(marked, as: "UTF-16LE"))]
    if text.unicodeScalars.allSatisfy({ $0.value <= UInt8.max }) {
      bodies.append([0] + (try encoded(text, as: "ISO-8859-1")))
    }
    if version == .four {
      bodies.append([2] + (try encoded(text, as: "UTF-16BE")))
      bodies.append([3] + Array(text.utf8) + [0])
    }
    return bodies
  }
}
