import SegueCore
import SegueMedia

/// Reads the samples of a track's span from its asset, exactly to the frame.
///
/// A time stands for the frame nearest to it, as it does for decoders, so spans that adjoin share
/// no frame and lose none.
final class SpanReader {
  private let opened: OpenSound
  private let locations: [Location]
  private var span: Span
  /// The time in the asset of the next frame to be read.
  private var assetTime: Double
  /// What has been decoded beyond the span's end.
  private var overshoot: Sound?
  /// Whether reading has come up to the span's end, and not been put past it by a seek.
  private(set) var isAtSpanEnd: Bool = false

  /// Opens the first of the track's locations that will open, and goes to the track's start.
  /// `inlet` hears why the network keeps it waiting, and its dismissal ends the reading.
  static func open(_ track: Track, cache: StreamCache?, inlet: FeedInlet) throws -> SpanReader {
    var lastError: any Error = Failure("It has no location", kind: .notFound)
    for location in track.locations {
      try inlet.throwIfDismissed()
      let sound: OpenSound
      do {
        sound = try open(location, of: track, cache: cache, inlet: inlet)
      } catch {
        lastError = error
        continue
      }
      return try SpanReader(track, sound: sound)
    }
    throw lastError
  }

  private static func open(
    _ location: Location, of track: Track, cache: StreamCache?, inlet: FeedInlet
  ) throws -> OpenSound {
    var opener = WebOpener(options: track.network, cache: cache, onWait: inlet.setWaitingReason)
    switch location {
    case .file(let path):
      return try OpenSound(FileSource.forPlaying(path, beforeEachBlock: inlet.throwIfDismissed))
    case .web(let address):
      return try opener.open(WebFile(address))
    case .server:
      guard let file = track.fileOnServer else { throw Failure.notOnServer }
      return try opener.open(file)
    }
  }

  private init(_ track: Track, sound: OpenSound) throws {
    opened = sound
    locations = track.locations
    let isLive = sound.broadcast() != nil
    span = isLive ? .whole : track.span
    assetTime = span.start + track.start
    if assetTime > 0, !isLive { try sound.decoder.seek(to: assetTime) }
  }

  /// A stated end is believed over the asset's duration, which may be only an estimate.
  var duration: Double? {
    guard let end = span.end ?? opened.decoder.duration else { return nil }
    return max(0, end - span.start)
  }

  var broadcast: Broadcast? { opened.broadcast() }

  /// Goes on into a track that begins where this span ended, and tells whether it is such a one.
  ///
  /// Opening it anew would mean a seek, after which a lossy decoder gives slightly other samples,
  /// and which in an MP3 on the network is not even exact.
  func continueInto(_ track: Track) -> Bool {
    let adjoins = track.locations == locations && track.span.start == span.end
    guard isAtSpanEnd, adjoins, track.start == 0 else { return false }
    span = track.span
    isAtSpanEnd = false
    return true
  }

  /// The next piece, or nil at the end of the span or of the asset.
  func read() throws -> Sound? {
    guard !isAtSpanEnd, var sound = try decodeMore() else { return nil }
    let rate = Double(sound.format.rate)
    let firstFrame = (assetTime * rate).rounded()
    let endFrame = ((span.end ?? .infinity) * rate).rounded()
    let framesLeft = endFrame - firstFrame
    guard framesLeft >= 0 else { return nil }

    if framesLeft <= Double(sound.frames) {
      let kept = Int(framesLeft)
      overshoot = sound.slice(kept..<sound.frames)
      sound = sound.slice(0..<kept)
      isAtSpanEnd = true
    }
    assetTime = (firstFrame + Double(sound.frames)) / rate
    return sound
  }

  private func decodeMore() throws -> Sound? {
    try overshoot.take() ?? opened.decoder.read()
  }
}
