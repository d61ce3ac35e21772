import SegueCore

/// Where the frames of an MP3 with a constant bit rate start: at even steps from the first.
struct MPEGGrid {
  /// By how many bytes padding can put a frame beside its step.
  private static let slack: Int = 2
  /// So many frames in a row show that the first is one.
  private static let convincingRun: Int = 3

  let first: MPEGFrame
  private let range: Range<Int>
  /// In bytes.
  private let step: Double

  /// Nil unless frames like the first lie on their steps at the end of the range, and in its middle.
  static func of(_ source: any ByteSource, range: Range<Int>) throws -> MPEGGrid? {
    let header = try source.bytes(MPEGFrame.headerSize, at: range.lowerBound)
    guard let first = MPEGFrame(header, at: 0) else { return nil }
    let bytesPerSecond = first.bitRate * MPEGFrame.bytesPerKilobit
    let exactStep = Double(first.samples * bytesPerSecond) / Double(first.sampleRate)
    // Some encoders never pad a frame.
    let steps = [exactStep, exactStep.rounded(.down)]
    let grids = steps.map { MPEGGrid(first: first, range: range, step: $0) }
    return try grids.first { try $0.holds(in: source) }
  }

  /// Where a frame starts, counted from 0. Nil if it is not on its step, or is one of the last few.
  func offset(ofFrame number: Int, in source: any ByteSource) throws -> Int? {
    let earliest = range.lowerBound + max(0, Int(Double(number) * step) - Self.slack)
    let size = Self.convincingRun * (Int(step) + Self.slack) + 2 * Self.slack
    let bytes = try source.bytes(size, at: earliest)
    return (0...(2 * Self.slack)).first { startsRun(bytes, at: $0) }.map { earliest + $0 }
  }

  /// The last whose offset can be told.
  var lastFrame: Int { max(0, Int(Double(range.count) / step) - Self.convincingRun - 1) }

  private func holds(in source: any ByteSource) throws -> Bool {
    try [lastFrame, lastFrame / 2].allSatisfy { try offset(ofFrame: $0, in: source) != nil }
  }

  private func startsRun(_ bytes: [UInt8], at start: Int) -> Bool {
    var index = start
    for _ in 0..<Self.convincingRun {
      guard let frame = MPEGFrame(bytes, at: index) else { return false }
      guard frame.bitRate == first.bitRate, frame.sampleRate == first.sampleRate else {
        return false
      }
      index += frame.size
    }
    return true
  }
}
