import SegueCore

/// The header of one frame of MPEG audio.
struct MPEGFrame {
  let layer: Int
  let isMPEG1: Bool
  let bitRate: Int
  let sampleRate: Int
  let channels: Int
  let samples: Int
  let size: Int

  private static let bitRates: [[Int]] = [
    [32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448],
    [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
    [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
    [32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256],
    [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
  ]

  init?(_ bytes: [UInt8], at index: Int) {
    guard index + 4 <= bytes.count, bytes[index] == 0xFF, bytes[index + 1] >= 0xE0 else {
      return nil
    }
    let (second, third) = (Int(bytes[index + 1]), Int(bytes[index + 2]))
    let (version, rateIndex, bitRateIndex) = (second >> 3 & 3, third >> 2 & 3, third >> 4)
    layer = 4 - second >> 1 & 3
    guard version != 1, layer != 4, rateIndex != 3, bitRateIndex != 0, bitRateIndex != 15 else {
      return nil
    }
    isMPEG1 = version == 3
    bitRate = Self.bitRates[isMPEG1 ? layer - 1 : layer == 1 ? 3 : 4][bitRateIndex - 1]
    sampleRate =
      (rateIndex == 0 ? 44100 : rateIndex == 1 ? 48000 : 32000)
      >> (isMPEG1 ? 0 : version == 2 ? 1 : 2)
    channels = bytes[index + 3] >> 6 == 3 ? 1 : 2
    samples = layer == 1 ? 384 : layer == 3 && !isMPEG1 ? 576 : 1152
    let padding = third >> 1 & 1
    size =
      layer == 1
      ? (12000 * bitRate / sampleRate + padding) * 4
      : samples * 125 * bitRate / sampleRate + padding
  }

  /// The first frame near an offset that three more like it follow, as chance bytes hardly ever do.
  static func first(in source: any ByteSource, from start: Int) throws -> (
    frame: MPEGFrame, offset: Int
  )? {
    let limit = start + 1 << 22
    var start = start
    // Taggers leave runs of zeros behind.
    while start < limit,
      case let zeros = try source.bytes(64, at: start).prefix(while: { $0 == 0 }).count, zeros > 0
    {
      start += zeros
    }
    for window in [6000, 24000] {
      let bytes = try source.bytes(window, at: start)
      for index in bytes.indices where bytes[index] == 0xFF {
        guard let frame = MPEGFrame(bytes, at: index) else { continue }
        var (next, count) = (index + frame.size, 1)
        while count < 4, let more = MPEGFrame(bytes, at: next), more.sampleRate == frame.sampleRate,
          more.layer == frame.layer
        {
          (next, count) = (next + more.size, count + 1)
        }
        let endsThere =
          index == 0 && bytes.count < window && (next == bytes.count || bytes.has("TAG", at: next))
        if count == 4 || endsThere { return (frame, start + index) }
      }
    }
    return nil
  }

  /// The properties of the frames in `range`. The length is counted when no header states it and
  /// the bit rate varies.
  static func properties(of source: any ByteSource, range: Range<Int>) throws -> AudioProperties {
    let head = try source.bytes(min(range.count, 4096), at: range.lowerBound)
    guard let first = MPEGFrame(head, at: 0) else {
      throw Failure("It has no MPEG audio", kind: .unsupported)
    }
    var samples: Int
    if let stated = first.summary(in: head) {
      if let bytes = stated.bytes, range.count < bytes - max(bytes / 20, 2000) {
        throw Failure.cutOff
      }
      // Files joined end to end keep the first one's header.
      samples =
        try range.count > (stated.bytes ?? range.count) * 11 / 10 + 4096
        ? countSamples(in: source, range: range) : stated.samples
    } else if range.count > 1 << 16, try first.isConstant(in: source, range: range) {
      samples = range.count * first.sampleRate / (first.bitRate * 125)
    } else {
      samples = try countSamples(in: source, range: range)
    }
    samples = max(1, samples)
    var audio = AudioProperties()
    (audio.codec, audio.sampleRate, audio.channels) = (
      first.layer == 3 ? "MP3" : "MP\(first.layer)", first.sampleRate, first.channels
    )
    audio.duration = Double(samples) / Double(first.sampleRate)
    audio.bitRate = Int(
      (Double(range.count) * Double(first.sampleRate) / Double(samples) / 125).rounded())
    return audio
  }

  /// What a Xing, Info or VBRI header in this frame states.
  private func summary(in bytes: [UInt8]) -> (samples: Int, bytes: Int?)? {
    if bytes.has("VBRI", at: 36) {
      return (bytes.part(50, 4).bigEndian * samples, bytes.part(46, 4).bigEndian)
    }
    let start = 4 + (isMPEG1 ? (channels == 1 ? 17 : 32) : (channels == 1 ? 9 : 17))
    let (flags, frames) = (bytes.part(start + 4, 4).bigEndian, bytes.part(start + 8, 4).bigEndian)
    guard bytes.has("Xing", at: start) || bytes.has("Info", at: start), flags & 1 != 0, frames > 0
    else { return nil }
    let encoder =
      start + 12 + (flags & 2 != 0 ? 4 : 0) + (flags & 4 != 0 ? 100 : 0) + (flags & 8 != 0 ? 4 : 0)
    let trim = bytes[safe: encoder] == UInt8(ascii: "L") ? bytes.part(encoder + 21, 3).bigEndian : 0
    return (
      frames * samples - trim >> 12 - trim & 0xFFF,
      flags & 2 != 0 ? bytes.part(start + 12, 4).bigEndian : nil
    )
  }

  private func isConstant(in source: any ByteSource, range: Range<Int>) throws -> Bool {
    try (0..<8).allSatisfy { part in
      guard
        let (_, offset) = try Self.first(
          in: source, from: range.lowerBound + range.count / 8 * part)
      else {
        return false
      }
      let bytes = try source.bytes(6000, at: offset)
      return sequence(first: 0) { index in MPEGFrame(bytes, at: index).map { index + $0.size } }
        .allSatisfy { MPEGFrame(bytes, at: $0)?.bitRate ?? bitRate == bitRate }
    }
  }

  private static func countSamples(in source: any ByteSource, range: Range<Int>) throws -> Int {
    var (offset, total) = (range.lowerBound, 0)
    var rate: Int?
    while case let bytes = try source.bytes(min(1 << 18, range.upperBound - offset), at: offset),
      bytes.count >= 4
    {
      var index = 0
      while index + 4 <= bytes.count {
        if let frame = MPEGFrame(bytes, at: index), frame.sampleRate == rate ?? frame.sampleRate {
          (total, index, rate) = (total + frame.samples, index + frame.size, frame.sampleRate)
        } else {
          index += 1
        }
      }
      offset += index
    }
    return total
  }
}
