import SegueCore
import Testing

struct LocationTests {
  private func typed(_ text: String) -> Location {
    Location(typed: text, in: "/here", home: "/home/me")
  }

  @Test func aTypedPathOrFileURLBecomesAnAbsolutePath() {
    #expect(typed("../a.mp3") == .file("/a.mp3"))
    #expect(typed("~/a.mp3") == .file("/home/me/a.mp3"))
    #expect(typed("http.mp3") == .file("/here/http.mp3"))
    #expect(typed("file://localhost/a%20b.mp3") == .file("/a b.mp3"))
  }

  @Test func aWebAddressKeepsItsSpelling() {
    let spelling = "HTTPS://me:secret@host//a/../b c.mp3"
    #expect(typed(spelling).webAddress?.bytes == Array(spelling.utf8))
  }

  @Test func aURLOfAnotherSchemeIsKeptToBeRefusedByName() {
    #expect(typed("RTSP://host/a").foreignScheme == "rtsp")
    #expect(typed("RTSP://host/a").description == "RTSP://host/a")
    #expect(typed("http://host/a").foreignScheme == nil)
  }

  @Test func nothingThatIsShownHasThePassword() {
    let location = typed("http://me:p@ss@host/a@b")
    #expect(location.description == "http://host/a@b")
    #expect(location.redacted == "http://host/a@b")
    #expect(location.uri == "http://host/a@b")
    #expect(typed("http://me:secret@host/").titleFromName == "http://host/")
  }

  @Test(arguments: ["http://host?u=a@b", "http://host?u=a@b:c/d", "http://host#a@b"])
  func anAtSignInAQueryIsNoLogin(address: String) {
    #expect(typed(address).redacted == address)
  }

  @Test(arguments: ["me", "me:se?cret", "me:#secret", "me:1234#abc", "me:p@ss#word", "m?e:secret"])
  func aLoginIsHiddenThoughItsQuestionMarksAndHashesLackEscapes(login: String) {
    #expect(typed("http://\(login)@host/a").redacted == "http://host/a")
  }

  @Test func anAddressIsNamedWithoutItsQueryOrEscapes() {
    let location = typed("http://host/My%20Song.FLAC?token=a/b.c")
    #expect(location.titleFromName == "My Song")
    #expect(location.fileExtension == "flac")
  }

  @Test func aFileKeepsWhatWouldBeAQueryOrAnEscapeOnTheWeb() {
    #expect(typed("/Why%20Not?.mp3").titleFromName == "Why%20Not?")
  }
}
