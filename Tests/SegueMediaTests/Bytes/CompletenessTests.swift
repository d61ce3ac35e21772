import SegueCore
import TestSupport
import Testing

@testable import SegueMedia

struct CompletenessTests {
  /// The header of frame 0, with a block size of its own and its checksum last.
  private static let flacHeader: [UInt8] = [0xFF, 0xF8, 0x69, 0x18, 0x00, 0x00, 0xBF]

  private func isCutOff(_ bytes: [UInt8]) throws -> Bool {
    let source = MemorySource(bytes)
    let found = try Container.identify(source)
    return try found.container.isCutOff(source, start: found.start)
  }

  /// A FLAC file whose only frame has the number 0, and blocks of 4,096 samples.
  private func flac(statingSamples total: Int, header: [UInt8] = flacHeader) -> [UInt8] {
    var info = [UInt8](repeating: 0, count: 34)
    info.replaceSubrange(2..<4, with: 4096.bigEndianBytes(2))
    info.replaceSubrange(13..<18, with: total.bigEndianBytes(5))
    let lastBlock: [UInt8] = [0x80, 0, 0, 34]
    return Array("fLaC".utf8) + lastBlock + info + header + [1, 2, 3]
  }

  @Test func aFLACWhoseFramesEndEarlyIsCutOff() throws {
    #expect(try !isCutOff(flac(statingSamples: 4096)))
    #expect(try isCutOff(flac(statingSamples: 100_000)))
  }

  @Test func aFLACHeaderWithAWrongChecksumProvesNothing() throws {
    let falseHeader = Array(Self.flacHeader.dropLast()) + [0xBE]
    #expect(try !isCutOff(flac(statingSamples: 100_000, header: falseHeader)))
  }

  @Test func aWAVMayLackALittleButNotMuch() throws {
    let wave = steadyWave(level: 1, seconds: 1)
    #expect(try !isCutOff(wave.dropLast(100)))
    #expect(try isCutOff(wave.dropLast(1000)))
  }
}
