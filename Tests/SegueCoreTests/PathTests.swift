import SegueCore
import Testing

@Test func pathsStayBytesAndURLsLoseTheirPasswords() {
  #expect(FilePath("../b/./c").absolute(in: "/x/y") == "/x/b/c")
  #expect(
    FilePath(FilePath(bytes: [0x2F, 0xE9, 0x20]).uri).absolute(in: "/").bytes == [0x2F, 0xE9, 0x20])
  #expect(FilePath("http://me:p@ss@host/a@b").description == "http://host/a@b")
  #expect(!FilePath("/music").contains("/music2"))
}
