import SegueCore
import SegueSystem
import TestSupport
import Testing

struct FileSystemTests {
  private let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test(arguments: ["nothing", "nothing/below", "file/below"])
  func whatIsNotThereGivesNil(name: String) throws {
    try scratch.write("file", [1])
    let path = scratch.path / FilePath(name)
    #expect(try FileSystem.statusIfPresent(path) == nil)
    #expect(try FileSystem.contentsIfPresent(of: path, limit: 10) == nil)
    #expect(try FileSystem.childrenIfPresent(of: path) == nil)
    #expect(try File.regularIfPresent(path) == nil)
  }

  @Test func aFaultIsNotTakenForAbsence() throws {
    let loop = scratch.path / "loop"
    try FileSystem.link(loop, to: loop)
    #expect(throws: Failure.self) { try FileSystem.statusIfPresent(loop) }
    #expect(throws: Failure.self) { try FileSystem.contentsIfPresent(of: loop, limit: 10) }
    #expect(throws: Failure.self) { try FileSystem.childrenIfPresent(of: loop) }
    #expect(throws: Failure.self) { try File.regularIfPresent(loop) }
  }

  @Test func aFileOverTheLimitIsRefused() throws {
    let path = try scratch.write("file", [1, 2, 3])
    #expect(try FileSystem.contentsIfPresent(of: path, limit: 3) == [1, 2, 3])
    #expect(throws: Failure.self) { try FileSystem.contentsIfPresent(of: path, limit: 2) }
  }

  @Test func childrenComeInOrderWithTheStampsThatWereAskedFor() throws {
    try scratch.write("b", [1, 2])
    try scratch.write("a", [1])
    try scratch.write("c/inner", [])
    try FileSystem.link(scratch.path / "d", to: "a")
    let children = try FileSystem.children(of: scratch.path) { $0 == "b" }
    #expect(children.map(\.name) == ["a", "b", "c", "d"])
    #expect(children.map(\.kind) == [.file, .file, .folder, .link])
    #expect(children.prefix(2).map(\.stamp?.size) == [nil, 2])
  }

  @Test func aReplacementThatFailsLeavesTheFileAndNoDraft() throws {
    let path = try scratch.write("file", [1])
    #expect(throws: Failure.cancelled) {
      try FileSystem.replace(path) { draft, _ in
        try draft.write([2])
        throw Failure.cancelled
      }
    }
    #expect(try FileSystem.contents(of: path, limit: 10) == [1])
    #expect(try FileSystem.children(of: scratch.path).map(\.name) == ["file"])
  }
}
