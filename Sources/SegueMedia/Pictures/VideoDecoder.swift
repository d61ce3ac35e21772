import CLibav
import SegueCore

/// Finds the frame of a video that is due at a time. Times count from the start of its sound.
struct VideoDecoder {
  /// A frame this little after a time is at that time, but for rounding.
  private static let tolerance: Double = 1e-4
  /// Further behind than this, it passes over the frames that it can.
  private static let secondsBeforeHurrying: Double = 0.25
  /// Without an index, decoding on is quicker than a seek up to this far.
  private static let secondsBeforeSeeking: Double = 3
  /// A format without an index may land late or between key frames, and is then asked for earlier
  /// times.
  private static let runUps: [Double] = [0, 2, 10, .infinity]

  private static let undecodable: Failure = Failure(
    "Its picture could not be decoded", kind: .unsupported)

  private let input: LibavInput
  private var frame: segue_av_frame = segue_av_frame()
  /// That of the first frame, which also stands for all earlier times.
  private let startTime: Double
  /// The time of the last seek, which may have landed well before it.
  private var soughtTime: Double = 0

  init(_ input: LibavInput) throws {
    self.input = input
    guard try input.step(&frame, hurrying: false), frame.width > 0 else { throw Self.undecodable }
    startTime = frame.time
  }

  /// Of the present frame.
  var size: PixelSize { PixelSize(width: Int(frame.width), height: Int(frame.height)) }
  var time: Double { frame.time }
  /// Nil at the end.
  var nextTime: Double? { frame.next_time.isFinite ? frame.next_time : nil }

  /// Goes to the frame that shows at a time, unless `shouldStop` says so first.
  mutating func advance(to wanted: Double, shouldStop: () -> Bool = { false }) throws {
    guard !input.isStill else { return }
    let due = max(wanted, startTime) + Self.tolerance
    if due < frame.time || isQuickerToSeek(to: due) { try seek(to: due) }
    while frame.next_time <= due, !shouldStop() {
      let hurries = due - frame.next_time > Self.secondsBeforeHurrying
      guard try input.step(&frame, hurrying: hurries) else { return }
    }
  }

  /// The present frame, shrunk if need be to fit a size.
  func picture(fitting room: PixelSize? = nil) throws -> Picture {
    var shown = size
    if let room {
      let toWidth = Double(room.width) / Double(size.width)
      let toHeight = Double(room.height) / Double(size.height)
      let scale = min(1, toWidth, toHeight)
      shown.width = max(1, Int((Double(size.width) * scale).rounded()))
      shown.height = max(1, Int((Double(size.height) * scale).rounded()))
    }
    guard let picture = input.picture(of: shown) else { throw Self.undecodable }
    return picture
  }

  private func isQuickerToSeek(to due: Double) -> Bool {
    guard due - frame.next_time > Self.secondsBeforeHurrying else { return false }
    let hasKeyFrameAhead = input.timeOfKeyFrame(atOrBefore: due).map { $0 > frame.next_time }
    let isFar = due - max(frame.next_time, soughtTime) > Self.secondsBeforeSeeking
    return hasKeyFrameAhead == true || isFar
  }

  /// If the format cannot seek, it stays where it is.
  private mutating func seek(to due: Double) throws {
    soughtTime = due
    for runUp in Self.runUps {
      guard input.seekFrame(at: max(due - runUp, min(0, startTime))) else { return }
      if try input.step(&frame, hurrying: false), frame.time <= due { return }
    }
  }
}

extension LibavInput {
  /// What a video shows some seconds after its start.
  func frame(at seconds: Double) throws -> Picture {
    var decoder = try VideoDecoder(self)
    try decoder.advance(to: seconds)
    return try decoder.picture()
  }
}
