import SegueCore
import Testing

struct FieldTests {
  @Test func noTwoRowsShareANameOrAKey() {
    let namings: [(Field) -> [String]] = [
      { [$0.name] },
      { [$0.filterWord].compactMap(\.self) },
      { [$0.jsonKey].compactMap(\.self) },
      { $0.keys.vorbis },
      { $0.keys.id3.ids.uniqued() + $0.keys.id3.related },
      { [$0.keys.mp4] },
      { [$0.keys.ape] },
      { [$0.keys.asf] },
      { $0.keys.riff },
    ]
    for naming in namings {
      let names = Field.all.flatMap(naming)
      #expect(names == names.uniqued())
    }
  }

  @Test func aTypedNameMayHaveAnyCaseAndSpacing() throws {
    #expect(try Field(named: "Album Artist") == .albumArtist)
    #expect(try Field(named: "artists") == .artist)
  }

  @Test(arguments: ["titles", "title_sort", ""])
  func onlyEditableFieldsCanBeNamed(name: String) {
    #expect(throws: Failure.self) { try Field(named: name) }
  }

  @Test func aTypedValueIsTidied() throws {
    #expect(try Field.track.validated(" 03 ") == "3")
    #expect(try Field.album.validated("  ") == "")
  }

  @Test(arguments: [(Field.title, " "), (.year, "0"), (.year, "soon"), (.compilation, "maybe")])
  func aValueThatAFieldCannotHaveIsRefused(field: Field, typed: String) {
    #expect(throws: Failure.self) { try field.validated(typed) }
  }

  @Test func tagsAreEqualInWhateverOrderTheyWereSet() {
    var backwards = Tags()
    backwards.album = "Harbours"
    backwards.artists = ["Gone", "Also gone", "And this"]
    backwards.artists = ["B", "A"]
    backwards.title = "Tide"
    #expect(backwards == Tags(title: "Tide", artists: ["B", "A"], album: "Harbours"))
    #expect(backwards.fields == [.title, .artist, .album])
  }

  @Test func anEditSplitsSeveralValuesAndClearsTheirSortField() {
    var tags = Tags(title: "Tide", artists: ["The Zombies"])
    tags.artistSort = "Zombies, The"
    tags.titleSort = "Tide, The"
    let edited = tags.applying([.artist: "A; B;", .album: "C; D"])
    #expect(edited.artists == ["A", "B"])
    #expect(edited.values(of: .album) == ["C; D"])
    #expect(edited.artistSort == nil)
    #expect(edited.titleSort == "Tide, The")
  }
}
