import SegueCore
import SegueMedia
import SegueSystem
import TestSupport
import Testing

@testable import SegueServices

/// Bytes that do some mischief when they have been read to their end.
private final class MischievousSource: ByteSource {
  private let bytes: MemorySource
  private let mischief: () throws -> Void

  init(_ bytes: [UInt8], mischief: @escaping () throws -> Void) {
    self.bytes = MemorySource(bytes)
    self.mischief = mischief
  }

  var length: Int? { nil }

  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    let count = bytes.read(into: buffer, at: offset)
    if count == 0 { try mischief() }
    return count
  }
}

struct FileCopyTests {
  private let bytes: [UInt8] = (0..<600_000).map { UInt8($0 % 251) }
  private let scratch: Scratch
  private let path: FilePath
  private let draft: File

  init() throws {
    scratch = try Scratch()
    path = try scratch.write("song", bytes)
    draft = try File.writable(scratch.path / "draft")
  }

  private func copy(_ original: any ByteSource) throws -> Int {
    try FileCopy(original: original, location: .file(path)).fill(draft, control: JobControl())
  }

  @Test func aCopyHasEveryByte() throws {
    #expect(try copy(FileSource(path)) == bytes.count)
    #expect(try draft.read(bytes.count + 1, at: 0) == bytes)
  }

  @Test func aCopyThatReadsBackWrongIsRefused() {
    let original = MischievousSource(bytes) { try draft.write([255], at: 1000) }
    #expect(throws: Failure("The copy did not read back as written")) { try copy(original) }
  }

  @Test func aCopyOfAFileThatChangesMeanwhileIsRefused() throws {
    let original = try FileSource(path)
    try File.writable(path).write([1, 2, 3], at: bytes.count)
    #expect(throws: Failure("It changed while it was being copied")) { try copy(original) }
  }
}
