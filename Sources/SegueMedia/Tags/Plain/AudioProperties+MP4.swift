import SegueCore

extension AudioProperties {
  /// Offsets in the body of an `stsd` box, whose first entry describes a track's samples.
  private enum Description {
    static let codec: Int = 12
    static let channels: Range<Int> = 32..<34
    static let sampleRate: Range<Int> = 38..<42
    /// The type of a box with the codec's own settings.
    static let settings: Int = 48
    static let aacDescriptor: Int = 56
    static let alacChannels: Range<Int> = 65..<66
    static let alacBitRate: Range<Int> = 72..<76
    static let alacSampleRate: Range<Int> = 76..<80
    /// Enough for all of these.
    static let size: Int = 128
  }

  /// Those of a track of AAC or ALAC. Throws `UnusualFile` for any other.
  init(ofTrack track: MP4Box, in source: any ByteSource, soundSize: Int) throws {
    guard try track.isSoundTrack(in: source),
      let clock = try track.mediaClock(in: source),
      let box = try MP4Box.body(at: "mdia", "minf", "stbl", "stsd", in: source, range: track.body)
    else { throw UnusualFile() }
    let bytes = try source.bytes(min(box.count, Description.size), at: box.lowerBound)

    let statedBitRate: Int
    if bytes.has("mp4a", at: Description.codec), bytes.has("esds", at: Description.settings) {
      try self.init(
        codec: "AAC",
        rate: bytes.number(in: Description.sampleRate),
        channels: bytes.number(in: Description.channels))
      statedBitRate = try Self.averageBitRate(in: bytes.dropFirst(Description.aacDescriptor))
    } else if bytes.has("alac", at: Description.codec), bytes.has("alac", at: Description.settings)
    {
      guard box.count == Description.alacSampleRate.upperBound else { throw UnusualFile() }
      try self.init(
        codec: "ALAC",
        rate: bytes.number(in: Description.alacSampleRate),
        channels: bytes.number(in: Description.alacChannels))
      statedBitRate = bytes.number(in: Description.alacBitRate)
    } else {
      throw UnusualFile()
    }

    try setLength(ticks: clock.ticks, perSecond: clock.ticksPerSecond)
    if statedBitRate > 0 {
      setBitRate(bitsPerSecond: Double(statedBitRate))
    } else {
      setBitRate(ofBytes: soundSize)
    }
  }

  /// The stream's descriptor has three bytes of its own, and then the decoder's descriptor. That
  /// has the codec, the buffer's size and the highest bit rate before the average one.
  private static func averageBitRate(in descriptor: ArraySlice<UInt8>) throws -> Int {
    let stream = try content(of: descriptor, tagged: 3)
    let decoder = try content(of: stream.dropFirst(3), tagged: 4)
    return decoder.number(in: 9..<13)
  }

  /// A descriptor is a tag and a size, of which all bytes but the last have their highest bit set.
  private static func content(of descriptor: ArraySlice<UInt8>, tagged tag: UInt8) throws
    -> ArraySlice<UInt8>
  {
    guard descriptor.first == tag else { throw UnusualFile() }
    return descriptor.dropFirst().drop { $0 >= 0x80 }.dropFirst()
  }
}
