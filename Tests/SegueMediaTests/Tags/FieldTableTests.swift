import SegueCore
import TestSupport
import Testing

@testable import SegueMedia

/// These go through the whole field table, so a new row is tested in every format as it is added.
struct FieldTableTests {
  /// For each field, values that no other field has.
  private let wanted: Tags = {
    var tags = Tags()
    for field in Field.all {
      switch field.kind {
      case .text: tags.set(["Свет \(field.name)", "Other \(field.name)"], for: field)
      case .number: tags.set(String(1990 + field.index), for: field)
      case .flag: tags.set(Field.flagValue, for: field)
      case .stars: tags.set("3.5", for: field)
      }
    }
    // A list of names counts only if it has one that its field shows.
    for field in Field.all {
      guard let namesField = field.namesField else { continue }
      tags.set([tags.values(of: field)[0], "Guest"], for: namesField)
    }
    return tags
  }()

  @Test(arguments: ["mp3", "flac", "ogg", "opus", "oga", "spx", "m4a", "wav", "aiff", "wv", "wma"])
  func everyFieldIsReadBackAsWrittenAndCanBeCleared(fileExtension: String) throws {
    let scratch = try Scratch()
    let song = try scratch.tone(FilePath("Untitled.\(fileExtension)"))

    try writeEveryField(to: song) { wanted[$0] }
    #expect(try readSong(at: song).tags == wanted)

    try writeEveryField(to: song) { _ in "" }
    #expect(try readSong(at: song).tags.fields == [.title])
  }

  @Test(arguments: [ID3v2Version.two, .three, .four])
  func bothReadersFindEveryFieldInEachVersionOfID3(version: ID3v2Version) throws {
    let scratch = try Scratch()
    let song = try scratch.write("a.mp3", id3(version: version.rawValue, []) + silentMP3)
    try writeEveryField(to: song) { wanted[$0] }

    #expect(ID3v2Header(try scratch.contents(of: song))?.version == version)
    #expect(try ID3Reader.read(FileSource(song), version1: nil)?.tags(of: song) == wanted)
    #expect(try TaggedFile(FileSource(song), container: .mp3)?.tags.tags(of: song) == wanted)
  }

  @Test func libavFindsEveryFieldInAFormatThatTagLibDoesNotRead() throws {
    let scratch = try Scratch()
    let metadata = Dictionary(uniqueKeysWithValues: Field.all.map { ($0.keys.name, wanted[$0]) })
    let song = try scratch.tone("a.mka", metadata: metadata)
    #expect(try readSong(at: song).tags == wanted)
  }

  private func writeEveryField(to song: FilePath, text: (Field) -> String) throws {
    let edits = Dictionary(uniqueKeysWithValues: Field.all.map { ($0, text($0)) })
    _ = try TagWriter(song).write(.edits(edits))
  }
}
