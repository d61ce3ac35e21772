import Testing

@testable import SegueCore

struct DiscNameTests {
  @Test(arguments: [
    ("CD1", nil, 1), ("Disc 10", nil, 10), ("disk_02", nil, 2), ("Disc Three", nil, 3),
    ("CD 2 - The Early Years", nil, 2), ("Disc 1 Live", nil, 1), ("Tide CD1", "Tide", 1),
    ("Tide (Disc 2)", "Tide", 2), ("Tide [CD 3 of 4]", "Tide", 3), ("Tide, Disc One", "Tide", 1),
    ("Tide (Live) - Disc 2: Encores", "Tide (Live)", 2), ("Été.cd2", "Été", 2),
  ])
  func aDiscIsTakenOffAName(name: String, album: String?, number: Int) throws {
    let disc = try #require(DiscName(name))
    #expect(disc.album == album)
    #expect(disc.number == number)
  }

  @Test(arguments: ["Disco 2000", "ABCD1", "The Disc One Sessions", "CD 2004", "Discs", "Tide"])
  func otherNamesHaveNone(name: String) {
    #expect(DiscName(name) == nil)
  }
}

struct NamesTests {
  @Test(arguments: [
    "Rook feat. Ben Oake", "Rook ft Ben Oake", "Rook Feat.Ben Oake", "Rook (featuring Ben Oake)",
    "Rook [ft. Ben Oake]", "Rook, FEAT: Ben Oake", "Rook f/ Ben Oake",
  ])
  func aGuestIsAnArtistOfTheirOwn(artist: String) {
    #expect(Names.credits(in: artist) == ["Rook", "Ben Oake"])
  }

  @Test(arguments: ["Little Feat", "Ft. Worth Choir", "Sleeping with Sirens", "Marrow & Finch"])
  func aBandsNameStaysWhole(artist: String) {
    #expect(Names.credits(in: artist) == [artist])
  }

  @Test(arguments: [
    (["Rook with Ben", "Rook", "Ana & Rook", "Rook vs. Cy", "Rook, Di x Ed"], "Rook"),
    (["Rook & Ben", "Rook and Ana"], "Rook"),
    (["Marrow & Finch with Ben", "Marrow & Finch"], "Marrow & Finch"),
    (["Mae’s Band", "Mae's Band"], "Mae’s Band"),
    (["Rook", "Rookery"], nil),
    (["Rook", "Rook & Ben", "Ben"], nil),
  ])
  func anAlbumIsByWhoeverIsOnAllOfIt(artists: [String], host: String?) {
    #expect(Names.host(of: artists) == host)
  }

  @Test func typographyAndCaseMakeNoOtherNameButAccentsDo() {
    #expect(Names.identity("Jay‐Z’s “Band”…") == Names.identity("JAY-Z's \"band\"..."))
    #expect(Names.identity("Motör") != Names.identity("Motor"))
  }
}

struct GuessTests {
  private func guessed(_ path: String, stated: Tags = Tags()) -> Tags {
    var file = SongFile(path: FilePath("/music/" + path), tags: stated)
    file.tags.guess(file.path.titleFromName, for: .title)
    file.guessMissingTags(below: "/music")
    return file.tags
  }

  @Test(arguments: [
    ("Rook/1997 - Tide/03 - Salt.mp3", "Rook|Tide|1997|3|Salt"),
    ("Folk/Rook/Tide (1997) [FLAC]/03. Salt.flac", "Rook|Tide|1997|3|Salt"),
    ("Rook/[1997] Tide/CD2/12 Salt.mp3", "Rook|Tide|1997|12|Salt"),
    ("Rook/Tide CD2/2-03 Salt.mp3", "Rook|Tide||3|Salt"),
    ("Rook - 1997 - Tide/03 - Rook - Salt.mp3", "Rook|Tide|1997|3|Salt"),
    ("Rook/Live - Paris/Rook - 03 - Salt - Reprise.mp3", "Rook|Live - Paris||3|Salt - Reprise"),
    ("Rook/1984/03_salt_wind.mp3", "Rook|1984||3|salt wind"),
    ("Various Artists/Hits/03 - Rook - Salt.mp3", "Rook|Hits||3|Salt"),
    ("Rook/Albums/1997 - Tide/03 - Salt.mp3", "Rook|Tide|1997|3|Salt"),
    ("Rook/Tide/Track03.wav", "Rook|Tide||3|Track03"),
    ("Audiobooks/Rook/Tide/Chapter 12.mp3", "Rook|Tide||12|Chapter 12"),
    ("Tide/03 - Salt.mp3", "|Tide||3|Salt"),
    ("03 - Salt.mp3", "|||3|Salt"),
    ("Unknown Artist/Unknown Album/03 Salt.mp3", "|||3|Salt"),
    ("games/quest/battle.ogg", "||||battle"),
    ("Pop/Singles/99 Luftballons.mp3", "||||99 Luftballons"),
    ("Pop/Singles/1979.mp3", "||||1979"),
  ])
  func aPathOfTheRightShapeGivesTags(path: String, expected: String) {
    let tags = guessed(path)
    let fields: [Field] = [.artist, .album, .year, .track, .title]
    #expect(fields.map { tags[$0] }.joined(separator: "|") == expected)
    #expect(tags.guessed == Set(tags.fields))
  }

  @Test func whatIsStatedStaysAndAFolderOfAnotherAlbumAddsNothing() {
    let tags = guessed("Rook/1997 - Tide/03 - Salt.mp3", stated: Tags(title: "Own", album: "Else"))
    #expect(tags.fields == [.title, .album, .track])
    #expect(tags.guessed == [.track])
  }

  @Test(arguments: [("203 Salt", 2), ("2-03 Salt", 2), ("204 Salt", nil), ("003 Salt", nil)])
  func aNameMayPutTheDiscBeforeTheTrack(name: String, disc: Int?) {
    var stated = Tags(title: "Salt", album: "Tide")
    stated.track = 3
    #expect(guessed(name + ".mp3", stated: stated).disc == disc)
  }

  @Test(arguments: [
    ("Sinfonie Nr. 9: Presto", "Sinfonie Nr. 9"), ("Part 1: Dawn", nil), ("Interlude: Dawn", nil),
  ])
  func aComposersNumberedWorkNeedsNoNumberedMovement(title: String, work: String?) {
    var stated = Tags(title: title)
    stated.set("Ida Marsh", for: .composer)
    #expect(guessed("a.flac", stated: stated).work == work)
  }

  @Test(arguments: [
    ("Symphony No. 5: I. Allegro", "Symphony No. 5", "I. Allegro"),
    ("Bach: Suite No. 1 - 4. Sarabande", "Bach: Suite No. 1", "4. Sarabande"),
    ("Messiah: No. 12 Chorus: For unto us", "Messiah", "No. 12 Chorus: For unto us"),
    ("Interlude: I Am Here", nil, nil),
    ("Mr. Blue - Live", nil, nil),
  ])
  func aWorkIsTakenFromATitleWithANumberedMovement(title: String, work: String?, movement: String?)
  {
    let tags = guessed("a.flac", stated: Tags(title: title))
    #expect(tags.work == work)
    #expect(tags.movementTitle == movement)
  }
}
