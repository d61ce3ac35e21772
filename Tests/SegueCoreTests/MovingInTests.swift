import Testing

@testable import SegueCore

@Suite struct SongMatcherTests {
  private func song(_ id: Int, _ path: FilePath, title: String? = nil, seconds: Double = 200)
    -> MatchIndex.Candidate
  {
    var song = MatchIndex.Candidate(id: SongID(rawValue: id), path: path)
    song.label.title = title
    song.label.artist = "Ada\u{1F}Cy"
    song.label.seconds = seconds
    return song
  }

  private func match(
    _ path: FilePath, title: String? = nil, album: String? = nil,
    among songs: [MatchIndex.Candidate]
  ) -> SongMatcher.Match {
    var foreign = ForeignSong(at: Place(.file(path)))
    foreign.label.title = title
    foreign.label.album = album
    foreign.label.artist = "Ada; Cy"
    foreign.label.seconds = 201
    return SongMatcher(among: MatchIndex(of: songs), musicFolders: ["/old"]) { _ in [] }.match(
      foreign)
  }

  private func found(_ id: Int, by clue: SongMatcher.Clue) -> SongMatcher.Match {
    .found([SongID(rawValue: id)], by: clue)
  }

  @Test func aShortTailAloneMatchesNoOtherArtistsSong() {
    let songs = [song(1, "/new/Abba/Greatest Hits/01.flac", title: "Waterloo")]
    #expect(match("/old/Queen/Greatest Hits/01.flac", among: songs) == .missing)
    #expect(match("/old/Greatest Hits/01.flac", title: "Flash", among: songs) == .missing)
    #expect(match("/old/Greatest Hits/01.flac", among: songs) == found(1, by: .tail))
    #expect(match("/x/01.flac", title: "waterloo", among: songs) == found(1, by: .tail))
  }

  @Test func aDiscsFolderMakesNoTailLong() {
    let songs = [song(1, "/new/Queen/Hits/CD1/01.mp3")]
    #expect(match("/old/Abba/Hits/CD1/01.mp3", among: songs) == .missing)
    #expect(match("/x/Queen/Hits/CD1/01.mp3", among: songs) == found(1, by: .tail))
  }

  @Test func anotherArtistsSongNeedsBothALongTailAndTheTitle() {
    var intro = song(1, "/new/A/Hits/01.mp3", title: "Intro")
    intro.label.artist = "Queen"
    #expect(match("/old/B/Hits/01.mp3", title: "Intro", among: [intro]) == .missing)
    #expect(match("/old/A/Hits/01.mp3", title: "Waterloo", among: [intro]) == .missing)
    #expect(match("/old/A/Hits/01.mp3", title: "Intro", among: [intro]) == found(1, by: .tail))
  }

  @Test func tagsMatchNoSongOfAnotherAlbum() {
    var studio = song(1, "/new/a.mp3", title: "Tide")
    studio.label.album = "Harbours (Remastered)"
    #expect(match("/old/x.mp3", title: "Tide", album: "Live", among: [studio]) == .missing)
    #expect(
      match("/old/x.mp3", title: "Tide", album: "harbours", among: [studio]) == found(1, by: .tags))
  }

  @Test func ofTwoFormatsTheSameOneIsMeantAndOfTwoCopiesNeither() {
    let formats = [song(1, "/new/a/b/c.flac"), song(2, "/new/a/b/c.mp3")]
    #expect(match("/old/a/b/c.mp3", among: formats) == found(2, by: .tail))
    #expect(match("/old/a/b/c.m4a", among: formats) == .ambiguous)
  }

  @Test func aNameThatEveryAlbumHasLeavesItToTheTags() {
    let songs = (1...100).map { song($0, FilePath("/new/\($0)/01.flac"), title: "Song \($0)") }
    #expect(match("/old/x/01.flac", title: "Song 70", among: songs) == found(70, by: .tags))
  }

  @Test func tagsMatchOnlyASongOfTheSameLength() {
    let songs = [
      song(1, "/new/a.mp3", title: "Été", seconds: 400), song(2, "/new/b.mp3", title: "Été"),
    ]
    #expect(match("/old/x.mp3", title: "ete!", among: songs) == found(2, by: .tags))
    #expect(match("/old/x.mp3", title: "ete!", among: [songs[0]]) == .missing)
  }

  @Test func aFileIsPreferredToTheSameSongOnAServer() {
    let songs = [song(1, "subsonic://nas/a/b/c.mp3"), song(2, "/new/a/b/c.mp3")]
    #expect(match("/old/a/b/c.mp3", among: songs) == found(2, by: .tail))
  }

  @Test(arguments: 0..<20) func theClosestTailsAreThoseThatALookAtEveryPathFinds(seed: UInt64) {
    var random = SeededRandom(seed: seed)
    func path() -> FilePath {
      (0...Int.random(in: 0...3, using: &random)).reduce("/") { path, _ in
        path / (["a", "ab", "a b", "b"].randomElement(using: &random) ?? "")
      }
    }
    let paths = (0..<30).map { _ in path() }.uniqued()
    let wanted = path()
    let depths = paths.map { path in
      zip(path.components.reversed(), wanted.components.reversed()).prefix { $0 == $1 }.count
    }
    let closest = PathTails(paths).closest(to: wanted)
    #expect(closest.depth == depths.max())
    let deepest = zip(paths, depths).filter { $1 == closest.depth && $1 > 0 }.map(\.0)
    #expect(closest.paths.sorted() == deepest.sorted())
  }
}

@Suite struct BelongingsTests {
  @Test func songsGiveTheNarrowestFolderOnEachDriveAndNeverTheWholeHome() {
    let files: [FilePath] = [
      "/home/ana/Music/A/1.mp3", "/home/ana/Music/B/C/2.mp3", "/home/ana/loose.mp3",
      "/home/ana/Downloads/new/3.mp3", "/mnt/nas/flac/A/1.flac", "/mnt/nas/flac/B/1.flac",
      "/mnt/usb/1.mp3", "/run/media/ana/One/1.mp3", "/run/media/ana/Two/1.mp3", "/", "/home",
    ]
    let folders = MusicFolders(home: "/home/ana").holding(files.map { Place(.file($0)) })
    #expect(
      folders == [
        "/home/ana/Downloads/new", "/home/ana/Music", "/home/ana/loose.mp3", "/mnt/nas/flac",
        "/mnt/usb", "/run/media/ana/One", "/run/media/ana/Two",
      ])
  }

  @Test func absurdCountsAndDatesAreLeftOut() {
    var absurd = Tally()
    absurd.plays = .max
    absurd.lastPlayed = -1
    absurd.added = 0
    var sum = Tally()
    sum.add(absurd)
    #expect(sum == Tally())
  }

  @Test func moreSongsThanTheLimitAreRefused() throws {
    var belongings = Belongings()
    let song = ForeignSong(at: Place(.file("/a")))
    try belongings.add(song, limit: 1)
    #expect(throws: Failure.self) { try belongings.add(song, limit: 1) }
  }
}
