import SegueCore

/// What the first packet of an Ogg stream says of its sound.
struct OggHeader {
  /// Enough of any such packet.
  static let size: Int = 64
  /// Opus is decoded at this rate, whatever it was recorded at.
  private static let opusRate: Int = 48_000

  let sampleRate: Int
  let channels: Int
  /// How many samples at the stream's start are not played.
  private(set) var skipped: Int = 0

  /// Nil unless the page starts a stream of sound.
  init?(on page: OggPageLayout, in source: any ByteSource) throws {
    guard page.startsStream else { return nil }
    let packet = try source.bytes(Self.size, at: page.bodyStart)
    if packet.has("OpusHead") {
      sampleRate = Self.opusRate
      channels = packet.part(9, 1).littleEndian
      skipped = packet.part(10, 2).littleEndian
    } else if packet.has("vorbis", at: 1) {
      sampleRate = packet.part(12, 4).littleEndian
      channels = packet.part(11, 1).littleEndian
    } else if packet.has("FLAC", at: 1) {
      let format = packet.part(27, 3).bigEndian
      sampleRate = format.bits(4...23)
      channels = format.bits(1...3) + 1
    } else if packet.has("Speex") {
      sampleRate = packet.part(36, 4).littleEndian
      channels = packet.part(48, 4).littleEndian
    } else {
      return nil
    }
    guard sampleRate > 0 else { return nil }
  }

  /// How many samples have been played by the end of a page.
  func samples(through page: OggPageLayout) -> Int { max(page.granule, skipped) - skipped }
}
