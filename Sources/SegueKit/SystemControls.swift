import SegueCore
import SegueRemote
import SegueSystem

/// Puts a player on the session bus under its host's name, until it is let go.
final class SystemControls: Sendable {
  private struct Shared {
    var info: MediaInfo
    var seeks: Int = 0
    var isOver: Bool = false
    weak var player: Player?
  }

  private static let onlyEntry: Entry = Entry(id: EntryID(rawValue: 1), song: .unsaved)

  private let location: Location
  private let changes: Doorbell = Doorbell()
  private let shared: Monitor<Shared>

  init(location: Location, info: MediaInfo) {
    self.location = location
    shared = Monitor(Shared(info: info))
  }

  var info: MediaInfo {
    get { shared.current.info }
    set { change { $0.info = newValue } }
  }

  /// Without a bus, the player simply plays.
  func serve(_ player: Player, as name: String) {
    shared.withLock { $0.player = player }
    Thread.detach("controls") { [self] in
      let served = MPRISService.Player(
        host: .embedding(named: name),
        status: { self.status },
        cover: { _ in self.info.artwork.map { Location(typed: $0, in: FileSystem.workingFolder) } },
        perform: { try self.perform($0) })
      do {
        try MPRISService(served)?.run(changes: changes) { shared.current.isOver }
      } catch {
        Log.write("\(name) is off the session bus: \(error)")
      }
    }
  }

  func noteChange() { changes.ring() }
  func noteSeek() { change { $0.seeks += 1 } }
  func finish() { change { $0.isOver = true } }

  private func change(_ edit: (inout Shared) -> Void) {
    shared.withLock(edit)
    changes.ring()
  }

  private var status: PlayerStatus {
    let current = shared.current
    var status = PlayerStatus()
    guard let player = current.player else { return status }
    var tags = Tags(title: current.info.title, artists: [current.info.artist].compactMap(\.self))
    tags.album = current.info.album
    status.song = Song(id: Self.onlyEntry.song, location: location, tags: tags)
    status.queue = EntryList([Self.onlyEntry])
    status.entry = Self.onlyEntry.id
    status.state = player.state.playState
    status.position = player.position
    status.duration = player.duration
    status.volume = Int((player.volume * 100).rounded())
    status.effects.speed = player.rate
    status.seeks = current.seeks
    return status
  }

  private func perform(_ command: Command) throws {
    guard let player = shared.current.player else { return }
    switch command {
    case .playback(.resume): player.play()
    case .playback(.pause): player.pause()
    case .playback(.toggle): player.state.isUnderWay ? player.pause() : player.play()
    case .playback(.stop):
      player.pause()
      player.startSeek(to: 0)
    case .playback(.seek(let change)): player.startSeek(to: change.applied(to: player.position))
    // It stands for a seek beyond the end.
    case .playback(.next): player.startSeek(to: Limits.seconds)
    case .playback(.speed(let change)): player.rate = change.applied(to: player.rate)
    case .playback(.volume(let change)):
      player.volume = change.applied(to: player.volume * 100) / 100
    // MPRIS asks that these do nothing where there is nowhere to go.
    case .playback(.step): break
    default: throw Failure.usage("This player plays one item, once")
    }
  }
}

extension PlayerState {
  fileprivate var playState: PlayState {
    switch self {
    case .waiting: .waiting
    case .playing: .playing
    case .paused: .paused
    case .finished, .failed: .stopped
    }
  }

  fileprivate var isUnderWay: Bool { playState == .playing || playState == .waiting }
}
