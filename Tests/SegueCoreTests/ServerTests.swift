import SegueCore
import Testing

/// None of these addresses is fetched.
struct ServerTests {
  @Test(arguments: [
    "https://nas.example/music", "https://nas.example/music/", " https://nas.example/music/rest/ ",
    "https://nas.example/music/app/#/album/recent", "https://ana@nas.example/music?x=1",
  ])
  func anAddressIsTakenAsItIsCopied(typed: String) throws {
    let server = try Server(typed: typed, user: "ana")
    #expect(server.address.redacted == "https://nas.example/music")
    #expect(server.root == "subsonic://ana@nas.example/music")
  }

  @Test(arguments: [
    "nas.example:4533", "ftp://nas.example", "http://", "http://ana:tide@nas.example",
  ])
  func anAddressThatIsNoneOrHasAPasswordIsRefused(typed: String) {
    let failure = #expect(throws: Failure.self) { try Server(typed: typed, user: "ana") }
    #expect(failure?.message.contains("tide") == false)
  }

  @Test(arguments: [
    "http://nas.example:4533?u=a@other.example", "http://ana@nas.example#a@other.example",
    "http://ana:tide?x@nas.example",
  ])
  func anAddressThatCouldMeanTwoHostsIsRefused(typed: String) {
    let ofServer = #expect(throws: Failure.self) { try Server(typed: typed, user: "ana") }
    let ofScrobbling = #expect(throws: Failure.self) { try ListenService(typed: typed) }
    #expect(ofServer?.message.contains("host unclear") == true)
    #expect(ofScrobbling?.message.contains("host unclear") == true)
  }

  @Test(arguments: [
    ("http://nas.example", true), ("http://192.0.2.1:4533", true),
    ("http://127.0.0.1.example", true),
    ("http://localhost@nas.example", true), ("https://nas.example", false),
    ("http://LOCALHOST:4533", false), ("http://127.0.0.2", false), ("http://[::1]:4533", false),
  ])
  func onlyPlainHTTPToAnotherMachineIsWarnedOf(address: String, warns: Bool) throws {
    #expect(try (Server(typed: address, user: "ana").warning != nil) == warns)
  }

  @Test(arguments: [
    ("http://a.example/x", "http://A.example/y", true),
    ("http://a.example:81", "https://a.example", true),
    ("https://a.example", "http://a.example", false),
    ("http://a.example", "http://a.example:81", false),
    ("https://a.example", "https://a.example@b.example", false),
  ])
  func aLoginStaysWithItsService(from: String, to: String, isShared: Bool) throws {
    #expect(
      try #require(WebAddress(from)).mayShareLogin(with: #require(WebAddress(to))) == isShared)
  }

  @Test func aSecretIsNotPrintedWithItsCommand() throws {
    let server = try Server(typed: "https://nas.example", user: "ana")
    let command = Command.source(.addServer(server)).adding(try Secret(" tide \r\nmore"))
    #expect(command == .source(.addServer(server, secret: try Secret(" tide "))))
    #expect(!"\(command) \(String(reflecting: command))".contains("tide"))
  }

  @Test(arguments: [
    ("A/B/1.mp3", "A/B/1.mp3"), ("/srv//../A\\1.mp3", "srv/A/1.mp3"), ("..", "_"),
    ("", "AC_DC/Tide.mp3"),
  ])
  func aSongLiesBelowItsServersRoot(stated: String, path: String) {
    var song = ServerSong(id: "1")
    song.path = stated
    song.fileExtension = "mp3"
    song.tags = Tags(title: "Tide", artists: ["AC/DC"])
    #expect(song.path(below: "subsonic://a") == "subsonic://a" / FilePath(path))
  }

  @Test func anAlbumOnAServerIsToldFromItsCopyByTheHost() throws {
    let album = Album(id: .unsaved, title: "Tide")
    var local = Song(id: .unsaved, location: .file("/Tide/1.flac"), tags: Tags())
    var served = local
    local.audio.sampleRate = 48_000
    let server = try Server(typed: "https://nas.example", user: "ana")
    served.asset.onServer = ServerFile(server: server, id: "1", cover: nil)
    let editions = [local, served].map { Edition(of: album, firstSong: $0) }
    #expect(editions[0].label(among: [editions[1]]) == "own files")
    #expect(editions[1].label(among: [editions[0]]) == "nas.example")
  }

  @Test func eachSideKeepsWhatOnlyItHasChangedAndTheListenerWinsATie() {
    let agreed = ServerMarks(isStarred: false, rating: 2, plays: 5)
    let own = ServerMarks(isStarred: false, rating: 4, plays: 6)
    let theirs = ServerMarks(isStarred: true, rating: 1, plays: 7)
    #expect(
      own.merged(with: theirs, since: agreed) == ServerMarks(isStarred: true, rating: 4, plays: 8))
    #expect(own.merged(with: ServerMarks(), since: agreed).plays == 6)
  }

  @Test(
    arguments: [
      ("Rook - Tide - Live", "Rook", "Tide - Live"), ("Jay-Z – Tide", "Jay-Z", "Tide"),
      ("The News", nil, "The News"), ("- Tide", nil, "Tide"), ("Rook -", nil, "Rook"),
      ("-", nil, nil),
    ] as [(String, String?, String?)])
  func aLiveTitleIsSplitAtItsFirstDash(text: String, artist: String?, title: String?) {
    let song = Broadcast(title: text).song
    #expect(song?.artist == artist)
    #expect(song?.title == title)
  }
}
