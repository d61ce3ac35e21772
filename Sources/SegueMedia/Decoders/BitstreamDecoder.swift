import SegueCore

/// Decodes a lossless file that may hold DTS or Dolby data in place of samples, as the rips of surround CDs do.
/// Nothing in such a file's header says so, and played as samples it is noise at full scale.
final class BitstreamDecoder: Decoder {
  /// Enough frames to hold several packets of any such format.
  private static let examinedFrames: Int = 1 << 14

  private let carrier: LibavDecoder
  /// Gives the next sound, once it is known what the carrier holds.
  private var decode: (() throws -> Sound?)?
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
    if let decode { return try decode() }
    guard let first = try carrier.read() else { return nil }
    // Silence tells nothing, and is the same either way.
    if first.samples.allSatisfy({ $0 == 0 }) { return first }
    decode = try decoder(startingWith: first)
    return try next()
  }

  private func decoder(startingWith first: Sound) throws -> () throws -> Sound? {
    var examined = [first]
    while examined.reduce(0, { $0 + $1.frames }) < Self.examinedFrames, let sound = try carrier.read() {
      examined.append(sound)
    }
    let bytes = examined.flatMap(CarriedBytes.bytes)
    guard let format = LibavInput.bitstreamFormat(of: bytes) else {
      return { [carrier] in try examined.isEmpty ? carrier.read() : examined.removeFirst() }
    }
    let input = try LibavInput(CarriedBytes(bytes, then: carrier), container: format)
    return { try input.read()?.sound }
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
    let words = sound.samples.map { Int16($0.isFinite ? ($0 * 32768).clamped(to: -32768...32767) : 0).littleEndian }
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
