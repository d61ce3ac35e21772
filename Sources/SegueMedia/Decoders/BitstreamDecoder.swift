import SegueCore

/// Decodes a lossless file that may hold DTS or Dolby data in place of samples, as the rips of
/// surround CDs do. Nothing in such a file's header says so, and played as samples it is noise at
/// full scale.
final class BitstreamDecoder: Decoder {
  /// Enough frames to hold several packets of any such format.
  private static let examinedFrames: Int = 1 << 14
  /// More than the distance between two packets, so that the start of one is seen before any of its
  /// like is played.
  private static let lookAheadFrames: Int = 1 << 12
  /// The two words that start a packet: DTS in 16 and in 14 bits, each in both byte orders, and
  /// S/PDIF.
  private static let packetStarts: [(first: Float, second: Float)] = [
    (0x7FFE, 0x8001), (0xFE7F, 0x0180), (0x1FFF, 0xE800), (0xFF1F, 0x00E8), (0xF872, 0x4E1F),
  ].map { (first: UInt16, second: UInt16) in
    (Float(Int16(bitPattern: first)) / 32768, Float(Int16(bitPattern: second)) / 32768)
  }

  private let carrier: LibavDecoder
  /// What has been read from the carrier and not passed on.
  private var ahead: [Sound] = []
  /// A failure of the carrier, which waits its turn behind that.
  private var failure: (any Error)?
  /// Set once the samples have turned out to be data.
  private var bitstream: LibavInput?
  /// The frames before the one that a seek asked for.
  private var runUp: Int = 0

  /// Nil if the file cannot hold such data, which survives only as two lossless channels.
  init?(_ carrier: LibavDecoder) {
    guard carrier.input.isLossless, carrier.input.audio.channels == 2 else { return nil }
    self.carrier = carrier
  }

  var duration: Double? { carrier.duration }

  /// It lands early, so that even a seek to the last moment leaves enough to examine.
  func seek(to seconds: Double) throws {
    let target = Int((seconds * Double(carrier.rate)).rounded())
    runUp = min(target, Self.examinedFrames)
    try carrier.seek(to: Double(target - runUp) / Double(carrier.rate))
  }

  func read() throws -> Sound? {
    while var sound = try next() {
      let early = min(runUp, sound.frames)
      runUp -= early
      sound.samples.removeFirst(early * sound.format.channels)
      if !sound.samples.isEmpty { return sound }
    }
    return nil
  }

  private func next() throws -> Sound? {
    if bitstream == nil,
      readAhead(frames: Self.lookAheadFrames).contains(where: Self.hasPacketStart)
    {
      bitstream = try openBitstream()
    }
    if let bitstream { return try bitstream.read()?.sound }
    if ahead.isEmpty, let failure { throw failure }
    return ahead.isEmpty ? nil : ahead.removeFirst()
  }

  /// Reads until so many frames follow the next sound, and gives what was new.
  private func readAhead(frames: Int) -> ArraySlice<Sound> {
    let known = ahead.count
    do {
      while failure == nil, ahead.dropFirst().reduce(0, { $0 + $1.frames }) < frames,
        let sound = try carrier.read()
      {
        ahead.append(sound)
      }
    } catch {
      failure = error
    }
    return ahead[known...]
  }

  private static func hasPacketStart(_ sound: Sound) -> Bool {
    let starts = packetStarts
    return zip(sound.samples, sound.samples.dropFirst()).contains { pair in
      starts.contains { $0 == pair }
    }
  }

  /// Music has those two words now and then by chance, so libav decides.
  private func openBitstream() throws -> LibavInput? {
    _ = readAhead(frames: Self.lookAheadFrames + Self.examinedFrames)
    let bytes = ahead.flatMap(CarriedBytes.bytes)
    guard let format = LibavInput.bitstreamFormat(of: bytes) else { return nil }
    ahead = []
    return try LibavInput(CarriedBytes(bytes, then: carrier), container: format)
  }
}

/// A decoder's samples as the 16-bit words that they were stored as. It can only be read in order.
private final class CarriedBytes: ByteSource {
  let length: Int? = nil
  private let carrier: any Decoder
  private var unread: ArraySlice<UInt8>

  init(_ start: [UInt8], then carrier: any Decoder) {
    self.carrier = carrier
    unread = start[...]
  }

  static func bytes(of sound: Sound) -> [UInt8] {
    let words = sound.samples.map {
      Int16($0.isFinite ? ($0 * 32768).clamped(to: -32768...32767) : 0).littleEndian
    }
    return words.withUnsafeBytes(Array.init)
  }

  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    if unread.isEmpty, let sound = try carrier.read() { unread = Self.bytes(of: sound)[...] }
    let part = unread.prefix(buffer.count)
    buffer.copyBytes(from: part)
    unread.removeFirst(part.count)
    return part.count
  }
}
