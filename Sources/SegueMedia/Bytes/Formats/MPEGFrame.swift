import SegueCore

/// The header of one frame of MPEG audio. A sample here is one of each channel.
struct MPEGFrame {
  enum Version {
    case one, two, twoAndAHalf
  }

  enum Layer: Int {
    case one = 1
    case two, three
  }

  /// The bit fields of the header, when its four bytes are read as one number.
  private enum Field {
    static var sync: ClosedRange<Int> { 21...31 }
    static var version: ClosedRange<Int> { 19...20 }
    static var layer: ClosedRange<Int> { 17...18 }
    static var bitRate: ClosedRange<Int> { 12...15 }
    static var sampleRate: ClosedRange<Int> { 10...11 }
    static var padding: ClosedRange<Int> { 9...9 }
    static var channelMode: ClosedRange<Int> { 6...7 }
  }

  static let headerSize: Int = 4
  /// The bytes a second that one kilobit a second comes to.
  static let bytesPerKilobit: Int = 125
  private static let syncCode: Int = 0b111_1111_1111
  private static let firstByte: UInt8 = 0xFF
  private static let monoMode: Int = 0b11

  let version: Version
  let layer: Layer
  /// In kilobits a second.
  let bitRate: Int
  let sampleRate: Int
  let channels: Int
  let samples: Int
  /// In bytes, with the header.
  let size: Int

  /// Nil unless the bytes at an index are a header that says how large its frame is.
  init?(_ bytes: [UInt8], at index: Int) {
    let end = index + Self.headerSize
    guard end <= bytes.count, bytes[index] == Self.firstByte else { return nil }
    let header = bytes[index..<end].bigEndian
    guard header.bits(Field.sync) == Self.syncCode,
      let version = Version(code: header.bits(Field.version)),
      let layer = Layer(code: header.bits(Field.layer)),
      let bitRate = layer.bitRate(code: header.bits(Field.bitRate), in: version),
      let sampleRate = version.sampleRate(code: header.bits(Field.sampleRate))
    else { return nil }

    self.version = version
    self.layer = layer
    self.bitRate = bitRate
    self.sampleRate = sampleRate
    channels = header.bits(Field.channelMode) == Self.monoMode ? 1 : 2
    samples = layer.samplesPerFrame(in: version)
    // A frame is a whole number of slots. One of padding, now and then, keeps the bit rate exact.
    let slots = samples / layer.slotSize * bitRate * Self.bytesPerKilobit / sampleRate
    size = (slots + header.bits(Field.padding)) * layer.slotSize
  }
}

extension MPEGFrame.Version {
  fileprivate init?(code: Int) {
    switch code {
    case 0b11: self = .one
    case 0b10: self = .two
    case 0b00: self = .twoAndAHalf
    default: return nil
    }
  }

  fileprivate func sampleRate(code: Int) -> Int? {
    let fullRate: Int
    switch code {
    case 0b00: fullRate = 44100
    case 0b01: fullRate = 48000
    case 0b10: fullRate = 32000
    default: return nil
    }
    switch self {
    case .one: return fullRate
    case .two: return fullRate / 2
    case .twoAndAHalf: return fullRate / 4
    }
  }
}

extension MPEGFrame.Layer {
  /// In kilobits a second, for the codes 1 to 14. "Low" is for the versions with lower sample
  /// rates.
  private enum BitRates {
    static let one: [Int] = [32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448]
    static let two: [Int] = [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384]
    static let three: [Int] = [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320]
    static let lowOne: [Int] = [32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256]
    static let lowOthers: [Int] = [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160]
  }

  fileprivate init?(code: Int) {
    switch code {
    case 0b11: self = .one
    case 0b10: self = .two
    case 0b01: self = .three
    default: return nil
    }
  }

  fileprivate var slotSize: Int { self == .one ? 4 : 1 }

  fileprivate func samplesPerFrame(in version: MPEGFrame.Version) -> Int {
    switch self {
    case .one: 384
    case .two: 1152
    case .three: version == .one ? 1152 : 576
    }
  }

  /// Nil for 0, which leaves the rate unstated, and for 15, which is forbidden.
  fileprivate func bitRate(code: Int, in version: MPEGFrame.Version) -> Int? {
    let isLow = version != .one
    let rates =
      switch self {
      case .one: isLow ? BitRates.lowOne : BitRates.one
      case .two: isLow ? BitRates.lowOthers : BitRates.two
      case .three: isLow ? BitRates.lowOthers : BitRates.three
      }
    return rates[safe: code - 1]
  }
}

// MARK: - Finding the first

extension MPEGFrame {
  /// So many like frames in a row hardly ever come about by chance.
  private static let convincingRun: Int = 4
  /// Enough for such a run in most files.
  static let searchSize: Int = 6000
  private static let wideSearchSize: Int = 24000
  private static let mostLeadingZeros: Int = 1 << 22

  /// Where frames begin, if they do so near an offset.
  static func firstOffset(in source: any ByteSource, from offset: Int) throws -> Int? {
    let start = try endOfZeros(in: source, from: offset)
    for size in [searchSize, wideSearchSize] {
      let bytes = try source.bytes(size, at: start)
      let reachesEndOfFile = bytes.count < size
      for index in bytes.indices {
        guard let first = MPEGFrame(bytes, at: index) else { continue }
        let run = first.run(in: bytes, at: index)
        if run.count == convincingRun { return start + index }
        // A very short file has no room for a run, but is frames from its start to its end.
        let fillsFile = index == 0 && (run.end == bytes.count || bytes.has("TAG", at: run.end))
        if reachesEndOfFile, fillsFile { return start }
      }
    }
    return nil
  }

  /// Taggers leave runs of zeros behind.
  private static func endOfZeros(in source: any ByteSource, from start: Int) throws -> Int {
    let stepSize = 64
    var end = start
    while end - start < mostLeadingZeros {
      let zeros = try source.bytes(stepSize, at: end).prefix { $0 == 0 }
      if zeros.isEmpty { break }
      end += zeros.count
    }
    return end
  }

  /// This frame, which is at `index`, and those like it that follow, until there are enough.
  private func run(in bytes: [UInt8], at index: Int) -> (count: Int, end: Int) {
    var count = 1
    var end = index + size
    while count < Self.convincingRun, let next = MPEGFrame(bytes, at: end) {
      guard next.sampleRate == sampleRate, next.layer == layer else { break }
      count += 1
      end += next.size
    }
    return (count: count, end: end)
  }
}
