import SegueCore

/// Decodes a lossless file that may hold DTS or Dolby data instead of samples, as the rips of
/// surround CDs do. Nothing in such a file's header says so, and played as samples it is noise at
/// full scale.
final class BitstreamDecoder: Decoder {
  /// Enough frames to hold several packets of any such format.
  private static let examinedFrames: Int = 1 << 14
  /// More than the distance between two packets, so that the start of one is seen before any of its
  /// like is played.
  private static let lookAheadFrames: Int = 1 << 12

  private let carrier: LibavDecoder
  /// What has been read from the carrier and not passed on.
  private var ahead: [Sound] = []
  /// A failure of the carrier, which waits its turn behind that.
  private var failure: (any Error)?
  /// Set once the samples have turned out to be data.
  private var bitstream: LibavInput?
  /// How many frames are still to come before the one that a seek asked for.
  private var runUp: Int = 0

  /// Nil if the file cannot hold such data, which survives only as two lossless channels.
  init?(_ carrier: LibavDecoder) {
    guard carrier.input.isLossless, carrier.input.audio.channels == 2 else { return nil }
    self.carrier = carrier
  }

  var duration: Double? { carrier.duration }

  /// It lands early, so that even a seek to the last moment leaves enough to examine.
  func seek(to seconds: Double) throws {
    let target = carrier.format.frame(at: seconds)
    runUp = min(target, Self.examinedFrames)
    try carrier.seek(to: Double(target - runUp) / Double(carrier.format.rate))
  }

  func read() throws -> Sound? {
    while var sound = try next() {
      let early = min(runUp, sound.frames)
      runUp -= early
      sound.trimStart(by: early)
      if !sound.samples.isEmpty { return sound }
    }
    return nil
  }

  private func next() throws -> Sound? {
    if bitstream == nil {
      let examinedCount = ahead.count
      readAhead(frames: Self.lookAheadFrames)
      let looksLikeData = ahead[examinedCount...].contains(where: SyncWords.occur)
      if looksLikeData { bitstream = try openBitstream() }
    }
    if let bitstream { return try bitstream.read()?.sound }
    if !ahead.isEmpty { return ahead.removeFirst() }
    if let failure { throw failure }
    return nil
  }

  /// Reads until so many frames follow the next sound, or the carrier ends or fails.
  private func readAhead(frames: Int) {
    while failure == nil, ahead.dropFirst().totalFrames < frames {
      do {
        guard let sound = try carrier.read() else { return }
        ahead.append(sound)
      } catch {
        failure = error
      }
    }
  }

  /// Music has a packet's first words now and then by chance, so libav decides.
  private func openBitstream() throws -> LibavInput? {
    readAhead(frames: Self.lookAheadFrames + Self.examinedFrames)
    let bytes = ahead.flatMap(\.storedBytes)
    guard let format = Libav.bitstreamFormat(of: bytes) else { return nil }
    ahead = []
    return try LibavInput(CarriedBytes(bytes, then: carrier), container: format)
  }
}

/// The 16-bit word that a sample of 1 would be.
private let fullScale: Float = 32768

/// The two words that start a packet, as the samples that they pass for.
private struct SyncWords {
  private static let all: [SyncWords] = [
    SyncWords(0x7FFE, 0x8001),  // DTS in 16 bits
    SyncWords(0xFE7F, 0x0180),  // The same with its bytes swapped
    SyncWords(0x1FFF, 0xE800),  // DTS in 14 bits
    SyncWords(0xFF1F, 0x00E8),  // The same with its bytes swapped
    SyncWords(0xF872, 0x4E1F),  // S/PDIF
  ]

  private let first: Float
  private let second: Float

  private init(_ first: UInt16, _ second: UInt16) {
    self.first = Float(Int16(bitPattern: first)) / fullScale
    self.second = Float(Int16(bitPattern: second)) / fullScale
  }

  static func occur(in sound: Sound) -> Bool {
    let all = all
    return zip(sound.samples, sound.samples.dropFirst()).contains { sample, next in
      all.contains { $0.first == sample && $0.second == next }
    }
  }
}

extension Sound {
  /// The samples as the 16-bit words that they were stored as.
  fileprivate var storedBytes: [UInt8] {
    let words = samples.map { sample -> Int16 in
      guard sample.isFinite else { return 0 }
      return Int16((sample * fullScale).clamped(to: -fullScale...(fullScale - 1))).littleEndian
    }
    return words.withUnsafeBytes(Array.init)
  }
}

/// The data that a decoder's samples stand for. It can only be read in order.
private final class CarriedBytes: ByteSource {
  let length: Int? = nil
  private let carrier: any Decoder
  private var unread: ArraySlice<UInt8>

  init(_ start: [UInt8], then carrier: any Decoder) {
    self.carrier = carrier
    unread = start[...]
  }

  func read(into buffer: UnsafeMutableRawBufferPointer, at offset: Int) throws -> Int {
    if unread.isEmpty, let sound = try carrier.read() { unread = sound.storedBytes[...] }
    return unread.moveStart(into: buffer)
  }
}
