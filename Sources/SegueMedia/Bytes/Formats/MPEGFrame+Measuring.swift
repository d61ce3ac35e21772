import SegueCore

extension MPEGFrame {
  /// Enough for any first frame.
  private static let headSize: Int = 4096
  /// A file no larger than this is counted as quickly as it is sampled.
  private static let smallFileSize: Int = 1 << 16
  /// In how many parts of a file the bit rate is looked at before it is taken to be constant.
  private static let probeCount: Int = 8
  private static let countingStepSize: Int = 1 << 18

  /// The properties of the frames in a range. Throws if many that were promised are missing.
  static func properties(of source: any ByteSource, range: Range<Int>) throws -> AudioProperties {
    let head = try source.bytes(min(range.count, headSize), at: range.lowerBound)
    guard let first = MPEGFrame(head, at: 0) else {
      throw Failure("It has no MPEG audio", kind: .unsupported)
    }
    let summary = MPEGSummary(in: first, bytes: head)
    let samples = Double(max(1, try first.totalSamples(in: source, range: range, summary: summary)))
    let bytesPerSecond = Double(range.count) * Double(first.sampleRate) / samples

    var audio = AudioProperties()
    audio.codec = first.codecName
    audio.sampleRate = first.sampleRate
    audio.channels = first.channels
    audio.duration = samples / Double(first.sampleRate)
    audio.bitRate = Int((bytesPerSecond / Double(bytesPerKilobit)).rounded())
    return audio
  }

  private var codecName: String {
    switch layer {
    case .one: "MP1"
    case .two: "MP2"
    case .three: "MP3"
    }
  }

  /// The length of a file that starts with this frame. It is counted only if there is no other way.
  private func totalSamples(
    in source: any ByteSource,
    range: Range<Int>,
    summary: MPEGSummary?
  ) throws -> Int {
    if let summary {
      guard let statedSize = summary.byteCount else { return summary.samples }
      let allowedShortfall = max(statedSize / 20, 2000)
      if range.count < statedSize - allowedShortfall { throw Failure.cutOff }
      // Files that are joined end to end keep the first one's summary.
      let allowedExcess = statedSize / 10 + 4096
      if range.count <= statedSize + allowedExcess { return summary.samples }
    } else if range.count > Self.smallFileSize, try keepsBitRate(in: source, range: range) {
      return range.count * sampleRate / (bitRate * Self.bytesPerKilobit)
    }
    return try Self.countSamples(in: source, range: range)
  }

  /// Whether the frames in several parts of the file all have this one's bit rate.
  private func keepsBitRate(in source: any ByteSource, range: Range<Int>) throws -> Bool {
    // This takes one request of a distant mount, and the probes take eight.
    if try MPEGGrid.of(source, range: range) != nil { return true }
    for probe in 0..<Self.probeCount {
      let near = range.lowerBound + range.count / Self.probeCount * probe
      guard let offset = try Self.firstOffset(in: source, from: near) else { return false }
      let bytes = try source.bytes(Self.searchSize, at: offset)
      var index = 0
      while let frame = MPEGFrame(bytes, at: index) {
        guard frame.bitRate == bitRate else { return false }
        index += frame.size
      }
    }
    return true
  }

  /// Passes over bytes that are no frame, or look like one of another sample rate than the first.
  private static func countSamples(in source: any ByteSource, range: Range<Int>) throws -> Int {
    var total = 0
    var sampleRate: Int?
    var offset = range.lowerBound
    while true {
      let bytes = try source.bytes(min(countingStepSize, range.upperBound - offset), at: offset)
      guard bytes.count >= headerSize else { return total }
      var index = 0
      while index + headerSize <= bytes.count {
        let frame = MPEGFrame(bytes, at: index)
        if sampleRate == nil { sampleRate = frame?.sampleRate }
        if let frame, frame.sampleRate == sampleRate {
          total += frame.samples
          index += frame.size
        } else {
          index += 1
        }
      }
      offset += index
    }
  }
}
