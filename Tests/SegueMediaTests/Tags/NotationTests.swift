import SegueCore
import Testing

@testable import SegueMedia

struct NotationTests {
  /// What is understood of a file with these Vorbis comments.
  private func understood(_ comments: KeyValuePairs<String, String>) throws -> Tags {
    var raw = RawTags()
    for (name, text) in comments {
      raw.add(try #require(TagKey(named: name)), text)
    }
    return raw.tags(of: "/music/a.flac")
  }

  @Test(arguments: [
    ("2009-11-23T08:00", 2009), ("23/11/2009", 2009), ("Nov 2009", 2009), ("20091123", 2009),
    ("12031999", 1999), ("23.11.98", 1998), ("1.1.00", 2000), ("℗ 1975", 1975), ("1723", 1723),
    ("0000", nil), ("23/11", nil), ("soon", nil),
  ])
  func anySpellingOfADateGivesItsYear(date: String, year: Int?) throws {
    #expect(try understood(["DATE": date]).year == year)
  }

  @Test func aYearIsTakenFromThePreferredKeyThatHasOne() throws {
    #expect(try understood(["YEAR": "1987", "DATE": "1999"]).year == 1999)
    #expect(try understood(["ORIGINALDATE": "1968", "DATE": "soon", "YEAR": "1987"]).year == 1987)
    #expect(try understood(["ORIGINALDATE": "1968"]).year == 1968)
  }

  @Test(arguments: [("3", 3), ("03/12", 3), ("/12", nil), ("0", 0), ("1234567", nil)])
  func aPositionGivesItsNumber(position: String, track: Int?) throws {
    #expect(try understood(["Track": position]).track == track)
  }

  @Test func theSideOfARecordIsItsDisc() throws {
    let tags = try understood(["TRACKNUMBER": "B3"])
    #expect(tags.disc == 2)
    #expect(tags.track == 3)
  }

  @Test(arguments: [
    ("17", "Rock"), ("(17)", "Rock"), ("(17)Hard Rock", "Hard Rock"), ("80s", "80s"),
  ])
  func aGenreMayBeANumberOrAName(written: String, genre: String) throws {
    #expect(try understood(["GENRE": written]).genre == genre)
  }

  @Test func variousArtistsHasOneSpelling() throws {
    #expect(try understood(["Album Artist": "VA"]).albumArtist == Album.variousArtists)
  }

  @Test func onlyAFieldWithSeveralValuesIsSplit() throws {
    let tags = try understood(["ARTIST": "A; B", "ARTIST": "A", "ARTIST": "C", "TITLE": "X; Y"])
    #expect(tags.artists == ["A", "B", "C"])
    #expect(tags.title == "X; Y")
  }
}
