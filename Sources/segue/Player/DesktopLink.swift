import SegueCore
import SegueRemote
import SegueServices
import SegueSystem

/// Joins the services to MPRIS, through which media keys and status bars reach the player.
final class DesktopLink: Sendable {
  /// The song whose cover was last asked for.
  private struct Cover {
    let song: SongID
    /// Nil while it is looked for, and if there is none.
    var file: FilePath?
  }

  /// How long a call waits to learn whether its command failed. The command goes on after that,
  /// but other calls are no longer held up.
  private static let commandSeconds: Double = 2

  private let services: Services
  private let quitPlayer: @Sendable () -> Void
  private let changes: Doorbell = Doorbell()
  private let cover: Monitor<Cover?> = Monitor(nil)

  init(services: Services, quitPlayer: @escaping @Sendable () -> Void) {
    self.services = services
    self.quitPlayer = quitPlayer
  }

  /// Takes the calling thread for as long as there is a bus.
  func serve() {
    let subscription = services.notices.subscribe { [changes] notice in
      if notice == .playerChanged { changes.ring() }
    }
    defer { withExtendedLifetime(subscription) {} }

    let player = MPRISService.Player(
      host: .segue,
      status: { self.services.queue.status },
      cover: { self.coverIfFound(of: $0).map(Location.file) },
      perform: { try self.perform($0) })
    do {
      guard let service = try MPRISService(player) else { return }
      try service.run(changes: changes)
    } catch {
      Log.write("The player is off the session bus: \(error)")
    }
  }

  private func perform(_ command: Command) throws {
    if command == .quit { return quitPlayer() }
    let outcome = Promise<Reply>()
    services.submit(command) { result in outcome.resolve(Result { try result.get() }) }
    _ = try outcome.wait(seconds: Self.commandSeconds)
  }

  /// Starts looking when a song is first asked about, and rings `changes` once the cover is found.
  private func coverIfFound(of song: Song) -> FilePath? {
    if let known = cover.current, known.song == song.id { return known.file }
    cover.withLock { $0 = Cover(song: song.id) }
    services.artwork.send { [self] artwork in
      let isStillWanted = cover.current?.song == song.id
      guard isStillWanted, let file = artwork.cover(of: song) else { return }
      cover.withLock { cover in
        if cover?.song == song.id { cover?.file = file }
      }
      changes.ring()
    }
    return nil
  }
}
