import SegueCore
import Testing

@testable import SegueStore

// These run for every row of the field table, so a new row is tested as soon as it is there.

private func samples(of field: Field) -> [String] {
  switch field.kind {
  case .text: field.isSeveral ? ["Zoë Quill", "AC/DC"] : ["Zoë Quill"]
  case .number: ["1987"]
  case .flag: [Field.flagValue]
  case .stars: ["3.5"]
  }
}

/// A library in which only the first song has a value in the field.
private func library(with field: Field) throws -> (test: TestLibrary, song: Song) {
  let test = try TestLibrary()
  var tags = Tags(title: "Tagged")
  tags.set(samples(of: field), for: field)
  let ids = try test.store([newSong("/m/a.mp3", tags), newSong("/m/b.mp3", Tags(title: "Plain"))])
  return (test, try #require(try test.song(ids[0])))
}

@Test(arguments: Field.all) func aFieldComesBackAsItWasStored(field: Field) throws {
  #expect(try library(with: field).song.tags.values(of: field) == samples(of: field))
}

@Test(arguments: Field.all.filter(\.isSearched))
func plainWordsFindASearchedField(field: Field) throws {
  let (test, song) = try library(with: field)
  #expect(try test.titles(matching: SearchQuery("zoe qui")) == [song.title])
}

@Test(arguments: Field.all.filter { $0.filterWord != nil || SongFields.others.contains($0) })
func aFilterWordFindsItsField(field: Field) throws {
  let (test, song) = try library(with: field)
  let word = field.filterWord ?? "trial"
  func titles(_ text: String) throws -> [String] {
    try test.titles(matching: SearchQuery(text, filterWords: [word: field]))
  }
  let (right, wrong) =
    switch field.kind {
    case .text: ("\"zoe quill\"", "uill")
    case .number: ("1980..1989", "<1987")
    case .flag: ("yes", "no")
    case .stars: (">3", "4..5")
    }
  #expect(try titles("\(word):\(right)") == [song.title])
  #expect(try titles("-\(word):\(right)") == ["Plain"])
  #expect(try !titles("\(word):\(wrong)").contains(song.title))
}

@Test(arguments: Field.all.filter { $0.jsonKey != nil })
func aFieldIsInASongsJSON(field: Field) throws {
  let json = try library(with: field).song.json.text
  let after = try #require(json.firstRange(of: "\"\(field.jsonKey ?? "")\":")).upperBound
  let expected = field.kind == .flag ? "true" : samples(of: field)[0]
  #expect(json[after...].drop { "[\"".contains($0) }.hasPrefix(expected))
}

@Test(arguments: Field.editable) func anEditOfAFieldCanBeTakenBack(field: Field) throws {
  let (test, song) = try library(with: field)
  let text = field.kind == .text ? "Other" : "1"
  let patch = TagPatch(song: song.id, edits: [field: text])

  let inverse = try test.library.write { try $0.tagEdits.apply([patch]) }
  #expect(try test.song(song.id)?.tags[field] == text)
  #expect(try test.library.read { try $0.tagEdits.edits(of: song.id) } == [field: text])

  try test.library.write { try $0.tagEdits.apply(inverse) }
  #expect(try test.song(song.id)?.tags == song.tags)
  #expect(try test.library.read { try $0.tagEdits.edits(of: song.id) }.isEmpty)
}

@Test func takingAnEditBackKeepsWhatHasChangedInOtherFields() throws {
  let (test, song) = try library(with: .genre)
  let rename = TagPatch(song: song.id, edits: [.title: "Renamed"])
  let inverse = try test.library.write { try $0.tagEdits.apply([rename]) }

  var retagged = SongFile(path: "/m/a.mp3", tags: song.tags)
  retagged.tags.genre = "Polka"
  try test.library.write { try $0.songs.register([retagged]) }
  try test.library.write { try $0.tagEdits.apply(inverse) }

  #expect(try test.song(song.id)?.tags == retagged.tags)
}
