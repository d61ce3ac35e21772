import SegueCore
import TestSupport
import Testing

@testable import SegueMedia

struct TagWriterTests {
  private let newTitle: SampleFrame = textFrame("TIT2", "New")
  private let credits: SampleFrame = textFrame("TIPL", "producer\0Ida")
  private let unknown: SampleFrame = textFrame("XYZW", "abc")

  /// Why a copy is refused when only the title was to become "New". Nil if it is accepted.
  private func refusal(
    ofCopyWith frames: [SampleFrame], sound: [UInt8] = silentMP3
  ) throws -> String? {
    let scratch = try Scratch()
    let originalTag = id3(version: 4, [textFrame("TIT2", "Old"), credits, unknown])
    let writer = try TagWriter(scratch.write("a.mp3", originalTag + silentMP3))
    let copy = try scratch.write("copy", id3(version: 4, frames) + sound)
    do {
      try writer.check(copy, holds: FieldState(values: [.title: ["New"]]))
      return nil
    } catch let failure as Failure {
      return failure.message
    }
  }

  @Test func aCopyThatDiffersOnlyByTheEditIsAccepted() throws {
    #expect(try refusal(ofCopyWith: [newTitle, credits, unknown]) == nil)
  }

  @Test func aCopyThatLostAFrameIsRefused() throws {
    #expect(try refusal(ofCopyWith: [newTitle, unknown])?.contains("ID3v2.4 tag") == true)
  }

  @Test func aCopyInWhichAnUnknownFrameChangedIsRefused() throws {
    let frames = [newTitle, credits, textFrame("XYZW", "abd")]
    #expect(try refusal(ofCopyWith: frames)?.contains("ID3v2.4 tag") == true)
  }

  @Test func aCopyWithAnotherValueIsRefused() throws {
    let frames = [textFrame("TIT2", "Other"), credits, unknown]
    #expect(try refusal(ofCopyWith: frames)?.contains("title") == true)
  }

  @Test func aCopyWithOtherSoundIsRefused() throws {
    let frames = [newTitle, credits, unknown]
    #expect(
      try refusal(ofCopyWith: frames, sound: silentMP3 + silentMP3)?.contains("sound") == true)
  }

  @Test func anyWriteUndoneGivesTheFileBackByteForByte() throws {
    let scratch = try Scratch()
    var random = SeededRandom(seed: 12)
    let ids = [
      "TIT2", "TSOT", "TPE1", "TSOP", "TALB", "TRCK", "TYER", "TDAT", "TCON", "TMOO", "XYZW",
      "TPE1",
    ]
    // It leaves room for whatever is written, so that the tag keeps its size.
    let longTitle = textFrame("TIT2", "t".filled(to: 400))
    for _ in 0..<20 {
      let frames = ids.shuffled(using: &random).prefix(8).map { textFrame($0, "1204") }
      let version = UInt8.random(in: 3...4, using: &random)
      let original = id3(version: version, frames + [longTitle]) + silentMP3
      let song = try scratch.write("a.mp3", original)
      var edits: TagEdits = [.title: "New"]
      for field in Field.editable where Bool.random(using: &random) {
        edits[field] = field.kind == .number ? "1999" : "Folk"
      }

      let inverse = try TagWriter(song).write(.edits(edits))
      #expect(try scratch.contents(of: song) != original)
      _ = try TagWriter(song).write(inverse)
      #expect(try scratch.contents(of: song) == original)
    }
  }
}
