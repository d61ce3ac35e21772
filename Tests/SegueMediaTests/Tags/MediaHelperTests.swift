import Glibc
import SegueCore
import TestSupport
import Testing

@testable import SegueMedia

struct MediaHelperTests {
  private let inverseWrite: TagWrite = .restoring(
    FieldState(
      values: [.artist: ["A", "Ünï"], .artistSort: []],
      entries: [
        TagID(format: "ID3v2.3 tag", occurrence: 1): [
          4: TagEntry(name: "TPE1", field: .artist, bytes: [0, 0x80, 0xFF])
        ],
        TagID(format: "ID3v1 tag", occurrence: 0): [:],
      ]))

  private func helper(
    running script: String, in scratch: Scratch, patience: Double
  ) throws -> MediaHelper {
    let program = try scratch.write("helper", Array("#!/bin/sh\n\(script)\n".utf8))
    try #require(program.withCString { chmod($0, 0o700) } == 0)
    return MediaHelper(program: program, patience: patience)
  }

  private func packed(_ value: some Packable) -> [UInt8] {
    var packer = Packer()
    packer.pack(value)
    return packer.bytes
  }

  private func afterCrossing<Value: Packable>(_ value: Value) throws -> Value {
    var unpacker = Unpacker(packed(value))
    return try unpacker.unpack()
  }

  @Test func aHelperThatHangsIsGivenUpOn() throws {
    let scratch = try Scratch()
    let helper = try helper(running: "exec sleep 600", in: scratch, patience: 0.05)
    let song = try ExcerptSource(scratch.write("a.mp3", silentMP3))
    #expect(throws: Failure("Reading it took more than 0 s", kind: .unreadable)) {
      try helper.probe(song)
    }
  }

  @Test func aHelperThatDiesIsReportedAsACrash() throws {
    let scratch = try Scratch()
    let helper = try helper(running: "exit 1", in: scratch, patience: Limits.tagReadSeconds)
    let song = try ExcerptSource(scratch.write("a.mp3", silentMP3))
    #expect(throws: Failure("Reading it crashed the tag reader", kind: .unsupported)) {
      try helper.probe(song)
    }
  }

  @Test func writesCrossUnchanged() throws {
    let edits = TagWrite.edits([.title: "Новый", .year: ""])
    #expect(try afterCrossing(edits) == edits)
    #expect(try afterCrossing(inverseWrite) == inverseWrite)
  }

  @Test func aProbeCrossesUnchanged() throws {
    var probe = Probe()
    probe.audio.duration = 1.0 / 3
    probe.audio.codec = "FLAC"
    probe.audio.sampleRate = 44100
    probe.audio.channels = 2
    probe.tags.add(.field(.year), "1999")
    probe.tags.add(.synonym(of: .year), "1987", claimsLatin1: true, layer: 2)
    probe.tags.add(.substitute(for: .year), "1968")
    probe.tags.add(.extra(.albumGain), "-3 dB")
    #expect(try afterCrossing(probe) == probe)
  }

  @Test func aMessageThatIsCutAnywhereIsRefused() {
    let whole = packed(inverseWrite)
    for count in whole.indices {
      var unpacker = Unpacker(Array(whole.prefix(count)))
      #expect(throws: Unpacker.malformed) { try unpacker.unpack(TagWrite.self) }
    }
  }
}
