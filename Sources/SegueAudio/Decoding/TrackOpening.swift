import SegueCore
import SegueMedia
import SegueSystem

/// A track that is being opened on a thread of its own, so that the feeder can stop waiting for it.
struct TrackOpening {
  /// It is safe to send: the thread that has opened the reader hands it over and ends.
  private struct Handover: @unchecked Sendable {
    let reader: Result<SpanReader, any Error>
  }

  let track: Track
  private let handover: Monitor<Handover?> = Monitor(nil)

  init(_ track: Track, cache: StreamCache?, inlet: FeedInlet) {
    self.track = track
    Thread.detach("opener") { [handover] in
      let reader = Result {
        try SpanReader.open(track, cache: cache, inlet: inlet)
      }
      handover.update { $0 = Handover(reader: reader) }
    }
  }

  /// Nil if the track has failed, or is not open after this time.
  func reader(within seconds: Double) -> SpanReader? {
    guard case .success(let reader) = handover.wait(seconds: seconds, for: { $0 })?.reader else {
      return nil
    }
    return reader
  }

  func reader() throws -> SpanReader {
    try handover.waitToTake { $0 }.reader.get()
  }
}
