import SegueCore
import SegueSystem

/// Plays an HLS stream. Segments that adjoin are decoded as one file, so nothing is heard of their
/// joins. libav gets only their bytes, and so can be led to no other address.
final class HLSDecoder: Decoder {
  let duration: Double?

  private let stream: HLSStream
  private let options: NetworkOptions
  private let onWait: RemoteSource.WaitObserver
  /// Nil if a seek has gone past the end.
  private var firstSegment: Int?
  private var secondsToSkip: Double = 0
  private var segments: SegmentSource?
  private var input: LibavInput?

  init(_ stream: HLSStream, options: NetworkOptions, onWait: @escaping RemoteSource.WaitObserver) {
    self.stream = stream
    self.options = options
    self.onWait = onWait
    duration = stream.playlist.duration
    let playlist = stream.playlist
    firstSegment = playlist.isFinished ? playlist.segments.first?.number : stream.numberToJoinAt
  }

  var broadcast: Broadcast? { duration == nil ? Broadcast(title: segments?.title) : nil }

  func seek(to seconds: Double) {
    let landing = stream.segment(at: max(0, seconds - LibavDecoder.runUpSeconds))
    firstSegment = landing?.number
    secondsToSkip = seconds - (landing?.start ?? 0)
  }

  func read() throws -> Sound? {
    while var sound = try decode() {
      let seconds = sound.seconds
      if secondsToSkip > 0 { sound.trimStart(by: sound.format.frame(at: secondsToSkip)) }
      secondsToSkip -= seconds
      if sound.frames > 0 { return sound }
    }
    return nil
  }

  private func decode() throws -> Sound? {
    guard let firstSegment else { return nil }
    let source =
      segments
      ?? SegmentSource(SegmentFetcher.start(stream, at: firstSegment, options: options), onWait)
    segments = source
    while true {
      if let decoded = try input?.read() { return decoded.sound }
      guard let container = try source.beginNextRun() else { return nil }
      input = try LibavInput(source, container: container, maySeek: false)
    }
  }
}
