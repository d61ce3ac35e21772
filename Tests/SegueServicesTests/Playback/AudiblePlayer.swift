import SegueAudio
import SegueCore
import SegueSystem
import TestSupport

@testable import SegueAudioTests
@testable import SegueServices
@testable import SegueStore

/// The queue's actor with a real library, real files and the real engine, on a manual clock.
///
/// Song N is a steady level of N thousand, and the entry with id N once it is played.
final class AudiblePlayer {
  let engine: ManualEngine = ManualEngine()
  let library: Library
  let queue: QueueActor
  private(set) var songs: [SongID] = []
  private let scratch: Scratch
  private let notices: Notices = Notices()
  private let errorLog: Monitor<[String]> = Monitor([])
  private let subscription: Notices.Subscription

  /// The songs have these lengths in seconds. Nil is a song whose file is gone.
  init(lengths: [Double?]) throws {
    scratch = try Scratch()
    library = try Library(path: scratch.path / "library.sqlite")
    subscription = notices.subscribe { [errorLog] notice in
      guard case .message(let text, isError: true) = notice else { return }
      errorLog.withLock { $0.append(text) }
    }
    queue = try Self.makeQueue(on: engine, library: library, notices: notices)
    for (number, seconds) in zip(1..., lengths) {
      try addSong(number, seconds: seconds)
    }
  }

  var status: PlayerStatus { queue.status }
  var errors: [String] { errorLog.current }

  /// How long each song has been heard for, leaving out its fades.
  var secondsHeard: [Double] {
    (1...songs.count).map { number in
      Double(engine.sink.heard.count(at: Self.level(number))) / Double(Wave.monoRate)
    }
  }

  func playAll() throws {
    try request(.play(songs, start: nil))
  }

  func request(_ request: PlaybackRequest) throws {
    _ = try queue.ask { try $0.carryOut(request) }
  }

  func storedPlays() throws -> [Int?] {
    try queue.keeper.flush()
    let stored = try library.songs(Set(songs))
    return songs.map { stored[$0]?.plays }
  }

  /// Makes every statement about songs fail, or mends that again.
  func setLibraryBroken(_ isBroken: Bool) throws {
    let renaming = isBroken ? "songs RENAME TO hidden" : "hidden RENAME TO songs"
    try library.write { try $0.execute("ALTER TABLE \(renaming)") }
  }

  /// Quits, and gives the status that the next run starts with.
  func statusAfterRestart() throws -> PlayerStatus {
    try queue.ask { $0.shutDown() }
    try queue.keeper.flush()
    return try Self.makeQueue(on: ManualEngine(), library: library, notices: notices).status
  }

  private static func level(_ number: Int) -> Int16 { Int16(number * 1000) }

  private func addSong(_ number: Int, seconds: Double?) throws {
    let name = FilePath("\(number).wav")
    if let seconds {
      try scratch.write(name, Wave.steady(Self.level(number), seconds: seconds).file)
    }
    let file = SongFile(path: scratch.path / name, tags: Tags(title: "Song \(number)"))
    songs += try library.write(durable: false) { try $0.songs.register([file]) }
  }

  private static func makeQueue(
    on engine: ManualEngine, library: Library, notices: Notices
  ) throws -> QueueActor {
    let queue = try QueueActor(
      engine: engine.link,
      library: library,
      folders: Folders { $0 == "HOME" ? library.path.parent : nil },
      config: Config(),
      notices: notices,
      role: .player,
      recheck: { _ in },
      mix: { _ in Mix(picks: [], basis: .sound) })
    engine.waitForOwner = { try queue.ask { _ in } }
    return queue
  }
}
