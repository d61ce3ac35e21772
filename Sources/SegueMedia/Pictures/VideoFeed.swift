import SegueCore
import SegueSystem

/// Gives the frames of a video as its sound reaches them, from a thread of its own. Frames that it
/// is too late for are dropped. It rests while the sound does, and ends when it is let go.
package final class VideoFeed: Sendable {
  /// Where the audible sound is.
  package struct Moment: Sendable {
    let position: Double
    /// The video's seconds to each real one; 0 while it stands still.
    let speed: Double

    package init(position: Double, speed: Double) {
      self.position = position
      self.speed = speed
    }
  }

  package enum Output: Sendable {
    case frame(Picture, time: Double)
    /// Nothing follows. Without a failure, the file has no moving picture.
    case end(Failure?)
  }

  private struct Orders {
    var hasNews: Bool = false
    var isClosed: Bool = false
  }

  private static let mostFramesPerSecond: Double = 30
  /// A decoder that is behind shows what it has this often.
  private static let secondsToCatchUp: Double = 0.5
  /// The sound's clock is corrected now and then. A step back as small as this is no seek.
  private static let clockJitter: Double = 0.1

  private let orders: Monitor<Orders>

  /// Frames are shrunk to fit `room`. Both closures are called on the feed's thread.
  package init(
    _ location: Location,
    room: PixelSize,
    moment: @escaping @Sendable () -> Moment,
    deliver: @escaping @Sendable (Output) -> Void
  ) {
    let orders = Monitor(Orders())
    self.orders = orders
    Thread.detach("video", background: true) {
      defer { Thread.releaseFreeMemory() }
      do {
        guard let decoder = try Self.open(location) else { return deliver(.end(nil)) }
        try Self.run(decoder, room: room, orders: orders, moment: moment, deliver: deliver)
      } catch {
        deliver(.end(Failure(error)))
      }
    }
  }

  deinit { orders.update { $0.isClosed = true } }

  /// The size of a file's moving picture. Nil if it has none.
  package static func size(of location: Location) throws -> PixelSize? {
    try open(location)?.size
  }

  /// To be called when the sound has jumped, stopped, started or changed its speed.
  package func follow() {
    orders.update { $0.hasNews = true }
  }

  private static func open(_ location: Location) throws -> VideoDecoder? {
    let source = try location.openUncached()
    // A broadcast that is joined a second time is not at the same moment.
    guard !source.isLive else { return nil }
    let container = try Container.identify(source).container
    guard let input = try LibavInput.video(in: source, container: container), !input.isStill else {
      return nil
    }
    return try VideoDecoder(input)
  }

  private static func run(
    _ opened: VideoDecoder, room: PixelSize, orders: Monitor<Orders>, moment: () -> Moment,
    deliver: (Output) -> Void
  ) throws {
    var decoder = opened
    var deliveredTime: Double?
    while !orders.current.isClosed {
      orders.withLock { $0.hasNews = false }
      let start = Clock.now
      let before = moment()
      let isJitter = before.speed > 0 && (0..<clockJitter).contains(decoder.time - before.position)
      if !isJitter {
        try decoder.advance(to: before.position) { Clock.now - start > secondsToCatchUp }
      }
      if decoder.time != deliveredTime {
        deliveredTime = decoder.time
        deliver(.frame(try decoder.picture(fitting: room), time: decoder.time))
      }
      let rest = secondsUntil(decoder.nextTime, from: moment()).map { seconds in
        max(seconds, start + 1 / mostFramesPerSecond - Clock.now)
      }
      orders.wait(seconds: rest) { $0.hasNews || $0.isClosed }
    }
  }

  /// Nil if that time never comes.
  private static func secondsUntil(_ time: Double?, from moment: Moment) -> Double? {
    guard let time else { return nil }
    if time <= moment.position { return 0 }
    return moment.speed > 0 ? (time - moment.position) / moment.speed : nil
  }
}
