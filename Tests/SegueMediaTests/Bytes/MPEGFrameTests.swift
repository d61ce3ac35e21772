import SegueCore
import TestSupport
import Testing

@testable import SegueMedia

struct MPEGFrameTests {
  @Test func theFieldsOfAHeaderAreRead() throws {
    let frame = try #require(MPEGFrame([0xFF, 0xFB, 0x92, 0x00], at: 0))
    #expect(frame.version == .one)
    #expect(frame.layer == .three)
    #expect(frame.bitRate == 128)
    #expect(frame.sampleRate == 44100)
    #expect(frame.channels == 2)
    #expect(frame.size == 418)
  }

  @Test func theLowRatesOfLayerThreeHaveHalfTheSamples() throws {
    let frame = try #require(MPEGFrame([0xFF, 0xE3, 0x18, 0xC0], at: 0))
    #expect(frame.sampleRate == 8000)
    #expect(frame.channels == 1)
    #expect(frame.samples == 576)
    #expect(frame.size == 72)
  }

  @Test(arguments: [0xFFEB_9000, 0xFFF9_9000, 0xFFFB_0000, 0xFFFB_F000, 0xFFFB_9C00])
  func aReservedValueInAnyFieldMakesNoHeader(header: Int) {
    #expect(MPEGFrame(header.bigEndianBytes(4), at: 0) == nil)
  }

  @Test func framesAreFoundBehindZerosAndALoneFalseHeader() throws {
    let junk = [UInt8](repeating: 0, count: 100) + [0xFF, 0xFB, 0x92, 0x00, 1, 2, 3]
    let found = try Container.identify(MemorySource(junk + silentMP3))
    #expect(found.container == .mp3)
    #expect(found.start == junk.count)
  }

  @Test func framesWithoutASummaryAreCounted() throws {
    let audio = try MPEGFrame.properties(of: MemorySource(silentMP3), range: silentMP3.indices)
    #expect(audio.duration == Double(20 * 1152) / 44100)
  }
}
