import SegueCore
import SegueMedia
import SegueSystem

/// The streams of frames that a player's host is reading, each with a feed of its own.
final class FrameStreams: Sendable {
  typealias Stream = AsyncThrowingStream<VideoFrame, any Error>

  private struct Reader {
    let feed: VideoFeed
    let continuation: Stream.Continuation
  }

  private struct Readers {
    var byNumber: [Int: Reader] = [:]
    var lastNumber: Int = 0
  }

  private let readers: Monitor<Readers> = Monitor(Readers())

  /// A reader that falls behind finds only the latest frame.
  func open(
    _ location: Location, room: PixelSize, moment: @escaping @Sendable () -> VideoFeed.Moment
  ) -> Stream {
    let (stream, continuation) = Stream.makeStream(bufferingPolicy: .bufferingNewest(1))
    let feed = VideoFeed(location, room: room, moment: moment) { output in
      switch output {
      case .frame(let picture, let time): continuation.yield(VideoFrame(picture, time: time))
      case .end(let failure): continuation.finish(throwing: failure.map(PlayerError.init))
      }
    }
    let number = readers.withLock { readers in
      readers.lastNumber += 1
      readers.byNumber[readers.lastNumber] = Reader(feed: feed, continuation: continuation)
      return readers.lastNumber
    }
    continuation.onTermination = { [weak self] _ in
      _ = self?.readers.withLock { $0.byNumber.removeValue(forKey: number) }
    }
    return stream
  }

  /// To be called when the sound has jumped, stopped, started or changed its speed.
  func follow() {
    for reader in readers.current.byNumber.values { reader.feed.follow() }
  }

  func finish() {
    for reader in readers.current.byNumber.values { reader.continuation.finish() }
    readers.withLock { $0.byNumber = [:] }
  }
}
