import SegueCore
import Testing

struct FilePathTests {
  @Test func anAbsolutePathHasNoDotsOrRepeatedSlashes() {
    #expect(FilePath("../b/.//c").absolute(in: "/x/y") == "/x/b/c")
    #expect(FilePath("/../..").absolute(in: "/x") == "/")
  }

  @Test func aFolderDoesNotContainOneWhoseNameMerelyStartsTheSame() {
    let music: FilePath = "/music"
    #expect(music.contains("/music"))
    #expect(music.contains("/music/a"))
    #expect(!music.contains("/music2"))
  }

  @Test func onlyADotInsideTheNameStartsAnExtension() {
    #expect(FilePath("/a/Song.Live.MP3").fileExtension == "mp3")
    #expect(FilePath("/a/.hidden").fileExtension == "")
    #expect(FilePath("/a.b/song").fileExtension == "")
  }

  @Test func aRelativePathClimbsOutOfItsFolder() {
    #expect(FilePath("/music/a/1.mp3").relative(to: "/music/lists") == "../a/1.mp3")
  }

  @Test func bytesThatAreNotUTF8SurviveAFileURL() {
    let path = FilePath(bytes: [0x2F, 0xE9, 0x20])
    #expect(path.uri == "file:///%E9%20")
    #expect(FilePath(fileURL: Array(path.uri.utf8)) == path)
  }

  @Test(arguments: ["100%", "%4", "%zz", "%+1", "%00"])
  func aPercentSignThatStartsNoEscapeIsKept(name: String) {
    #expect(FilePath(fileURL: Array("file:///\(name)".utf8)) == FilePath("/\(name)"))
  }
}
