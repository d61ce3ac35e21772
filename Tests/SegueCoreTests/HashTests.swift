import SegueCore
import Testing

/// Libraries and caches on listeners' disks hold these values.
struct HashTests {
  @Test func theStableHashIsFNV1a() {
    #expect(UInt(bitPattern: "foobar".utf8.stableHash()) == 0x8594_4171_f739_67e8)
  }

  @Test func theBlockHashKeepsItsReleasedValues() {
    let hash = [UInt8](1...20).blockHash(seed: 7)
    #expect(UInt(bitPattern: hash) == 0x06a7_a37c_7a67_00d9)
  }
}
