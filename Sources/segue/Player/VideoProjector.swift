import SegueCore
import SegueMedia
import SegueScreens
import SegueServices
import SegueSystem
import SegueTerminal

/// Runs a feed of frames for as long as the screen keeps room for a video, and no longer. It belongs
/// to the screen's thread.
final class VideoProjector {
  private struct Order: Equatable {
    let song: SongID
    let room: CellSize
    let style: PictureStyle
  }

  /// What the feed cannot foresee from the passing of time.
  private struct Course: Equatable {
    let entry: EntryID?
    let seeks: Int
    let speed: Double
    let restingPosition: Double?

    init(_ status: PlayerStatus) {
      entry = status.entry
      seeks = status.seeks
      speed = status.effects.speed
      restingPosition = status.state == .playing ? nil : status.position
    }
  }

  private struct Showing {
    let order: Order
    let feed: VideoFeed
    /// The latest frame. One that the terminal was too slow for is simply replaced.
    let latest: Monitor<RenderedPicture?>
    var course: Course
    var shown: RenderedPicture?
  }

  private let queue: QueueActor
  private let inbox: ScreenInbox
  private var showing: Showing?

  init(queue: QueueActor, inbox: ScreenInbox) {
    self.queue = queue
    self.inbox = inbox
  }

  /// The frame for the place that a video has, if it has one. Unless the terminal `takesAnother`,
  /// it is the last one again.
  func pictures(for places: [PicturePlace], style: PictureStyle, takesAnother: Bool)
    -> [PicturePlace: RenderedPicture]
  {
    guard let place = places.first(where: { $0.subject == .video }) else {
      stop()
      return [:]
    }
    let status = queue.status
    guard let song = status.song, song.location.mayBeVideo else {
      stop()
      return [:]
    }
    let order = Order(song: song.id, room: place.rect.size, style: style)
    let course = Course(status)

    let running: Showing? = showing?.order == order ? showing : nil
    var current = running ?? start(order, of: song, course)
    if course != current.course { current.feed.follow() }
    current.course = course
    // No frame follows the one that a pause rests on, so that one is never dropped.
    if takesAnother || status.state != .playing { current.shown = current.latest.current }
    showing = current
    return current.shown.map { [place: $0] } ?? [:]
  }

  func stop() {
    showing = nil
  }

  private func start(_ order: Order, of song: Song, _ course: Course) -> Showing {
    let latest = Monitor<RenderedPicture?>(nil)
    let feed = VideoFeed(song.location, room: order.style.pixels(for: order.room)) { [queue] in
      let status = queue.status
      let speed = status.state == .playing ? status.effects.speed : 0
      return VideoFeed.Moment(position: song.span.start + status.position, speed: speed)
    } deliver: { [inbox] output in
      switch output {
      case .frame(let frame, _):
        let rendered = RenderedPicture(frame, in: order.room, style: order.style, moves: true)
        latest.withLock { $0 = rendered }
        inbox.doorbell.ring()
      case .end(let failure):
        inbox.post(.video(song: song.id, nil))
        if let failure { inbox.post(.warning(failure.about("The video cannot be shown"))) }
      }
    }
    return Showing(order: order, feed: feed, latest: latest, course: course)
  }
}
