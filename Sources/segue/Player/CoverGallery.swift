import SegueCore
import SegueMedia
import SegueScreens
import SegueServices
import SegueSystem
import SegueTerminal

/// Makes the covers that are on view ready for the terminal, on the artwork's thread. It keeps no
/// others, so its memory does not grow with browsing.
final class CoverGallery: Sendable {
  /// A cover at a size. It serves wherever it is scrolled to.
  private struct Order: Hashable {
    let cover: CoverID
    let room: CellSize
    let style: PictureStyle
  }

  private struct Stock {
    /// In the order of drawing.
    var wanted: [Order] = []
    /// Nil for one that cannot be had.
    var made: [Order: RenderedPicture?] = [:]

    var next: Order? { wanted.first { made[$0] == nil } }
  }

  /// A key that is held down passes covers by more quickly than this, and none is loaded.
  private static let secondsToSettle: Double = 0.04

  private let services: Services
  private let inbox: ScreenInbox
  private let stock: Monitor<Stock> = Monitor(Stock())

  init(services: Services, inbox: ScreenInbox) {
    self.services = services
    self.inbox = inbox
  }

  /// Gives the covers that are ready. The inbox rings as each of the others becomes so.
  func pictures(for places: [PicturePlace], style: PictureStyle) -> [PicturePlace: RenderedPicture]
  {
    let orders = places.compactMap { place -> (place: PicturePlace, order: Order)? in
      guard case .cover(let cover) = place.subject else { return nil }
      return (place, Order(cover: cover, room: place.rect.size, style: style))
    }
    return stock.withLock { stock in
      let wanted = orders.map(\.order)
      if wanted != stock.wanted {
        let isAnyNew = !Set(wanted).isSubset(of: stock.wanted)
        stock.wanted = wanted
        stock.made = stock.made.filter { wanted.contains($0.key) }
        if isAnyNew { makeNext(after: Self.secondsToSettle) }
      }
      var ready: [PicturePlace: RenderedPicture] = [:]
      for (place, order) in orders { ready[place] = stock.made[order] ?? nil }
      return ready
    }
  }

  /// One at a time, so that lyrics get their turn and covers that have left the screen are skipped.
  private func makeNext(after seconds: Double) {
    services.artwork.send("gallery", after: seconds) { [weak self] artwork in
      guard let self else { return }
      guard let order = stock.withLock({ $0.next }) else { return Thread.releaseFreeMemory() }
      let picture = render(order, with: artwork)
      stock.withLock { stock in
        if stock.wanted.contains(order) { stock.made[order] = .some(picture) }
      }
      if picture == nil { inbox.post(.noCover(order.cover.song)) } else { inbox.doorbell.ring() }
      if !artwork.thread.isScheduled("gallery") { makeNext(after: 0) }
    }
  }

  private func render(_ order: Order, with artwork: isolated ArtworkActor) -> RenderedPicture? {
    do {
      let song = try services.library.read { try $0.songs.song(order.cover.song) }
      let picture = try song.flatMap { try artwork.picture(of: $0, size: order.cover.size) }
      return picture.map { RenderedPicture($0, in: order.room, style: order.style) }
    } catch {
      Log.write("Cannot show the cover of song \(order.cover.song): \(error)")
      return nil
    }
  }
}
