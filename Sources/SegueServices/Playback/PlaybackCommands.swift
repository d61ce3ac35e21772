import SegueAudio
import SegueCore
import SegueStore
import SegueSystem

/// Carries out playback and queue commands. Whatever may take time is done here, on the caller's
/// thread, so that the queue's actor is always free: finding songs, asking the sound server, and
/// waiting for the music.
struct PlaybackCommands {
  let queue: QueueActor
  let library: Library
  let editor: Editor
  let finder: SongFinder
  let mixes: MixCommands

  func run(_ command: PlaybackCommand, console: Console) throws -> Reply {
    switch command {
    case .resume(let waitsForEnd):
      return try resume(waitsForEnd: waitsForEnd, console: console)
    case .shuffle(let wanted):
      return try shuffle(wanted)
    case .autoplay:
      let reply = try control(command, console: console)
      if queue.status.autoplays, try library.read({ try $0.soundMap.isEmpty() }) {
        try mixes.analyst.offer(console: console)
      }
      return reply
    case .device(let name):
      if let name { try checkDevice(name) }
      return try control(command, console: console)
    case .pause, .toggle, .stop, .next, .previous, .step, .seek, .volume, .mute, .repeatMode,
      .speed, .equalizer, .gain, .crossfade, .chapter, .sleep, .sleepAfterSong:
      return try control(command, console: console)
    }
  }

  func run(_ command: QueueCommand, console: Console) throws -> Reply {
    switch command {
    case .play(let selection, let row, let waitsForEnd):
      return try play(selection, from: row, waitsForEnd: waitsForEnd, console: console)
    case .add(let selection, let next):
      let found = try find(selection, from: nil, console: console)
      return try edit(.add(found.songs, next: next))
    case .mix(let seeds, let destination, let count):
      return try mixes.mix(from: seeds, to: destination, count: count, console: console)
    case .randomAlbum:
      let request = PlaybackRequest.playAlbum(try mixes.randomAlbum())
      return try start(request, waitsForEnd: false, console: console).with(json: queue.status)
    case .jump(let choice):
      return reply(try queue.ask { try $0.carryOut(.jump(choice)) })
    case .remove(let choice):
      return try edit(.remove(choice))
    case .nudge(let entries, let down):
      return try edit(.nudge(entries, down: down))
    case .move(let choice, let destination):
      return try edit(.move(choice, to: destination))
    case .clear:
      return try edit(.clear)
    }
  }

  private func control(_ command: PlaybackCommand, console: Console) throws -> Reply {
    let outcome = try queue.ask { try $0.carryOut(.control(command)) }
    if console.waits { queue.engine.waitForOrders() }
    return reply(outcome)
  }

  private func edit(_ request: PlaybackRequest) throws -> Reply {
    try editor.editQueue { try $0.carryOut(request) }
  }

  private func resume(waitsForEnd: Bool, console: Console) throws -> Reply {
    let hearing = try queue.ask { actor in
      try actor.carryOut(.control(.resume()))
      return actor.hear()
    }
    try wait(for: hearing, toEnd: waitsForEnd, console: console)
    return reply(.done)
  }

  /// Shuffling is an edit, and can be undone. Asking for what is so already is not.
  private func shuffle(_ wanted: ShuffleMode?) throws -> Reply {
    if let wanted, wanted == queue.status.shuffleMode { return reply(.shuffle(wanted)) }
    var reply = try edit(.control(.shuffle(wanted)))
    // Pressing the key again is the plainer way back.
    reply.isUndoable = false
    return reply.with(json: queue.status)
  }

  /// Unless a row is chosen, a book goes on where it was left.
  private func play(
    _ selection: Selection, from row: RowID?, waitsForEnd: Bool, console: Console
  ) throws -> Reply {
    if !console.waits, case .list(let query) = selection, let row,
      let opening = try finder.opening(of: query, from: row)
    {
      return try play(query, startingWith: opening, console: console)
    }
    var found = try find(selection, from: row, console: console)
    if found.start == nil {
      found.start = try library.read { try $0.books.placeToResume(in: found.songs) }
    }
    return try play(found, waitsForEnd: waitsForEnd, console: console)
  }

  private func play(_ found: FoundSongs, waitsForEnd: Bool, console: Console) throws -> Reply {
    let request = PlaybackRequest.play(found.songs, start: found.start)
    // A song may play to its end from the cache while its server turns out to be away.
    let unplayed = try waitsForEnd ? found.failureCount + countUnavailable(found.songs) : 0
    let edited = try start(request, waitsForEnd: waitsForEnd, console: console)
    if unplayed > 0 { throw Failure.unplayed(count: unplayed) }
    return edited.with(json: queue.status)
  }

  private func start(_ request: PlaybackRequest, waitsForEnd: Bool, console: Console) throws
    -> Reply
  {
    // The hearing starts in the same turn of the actor as the music, so that it misses nothing.
    let hearing = Promise<Hearing>()
    let edited = try editor.editQueue { actor in
      let outcome = try actor.carryOut(request)
      hearing.resolve(.success(actor.hear()))
      return outcome
    }
    try wait(for: hearing.wait(), toEnd: waitsForEnd, console: console)
    return edited
  }

  /// A huge list takes a second to put in order, so its first songs do not wait for the others.
  /// The two steps are undone as one.
  private func play(_ query: ListQuery, startingWith opening: FoundSongs, console: Console) throws
    -> Reply
  {
    let (before, started) = try queue.ask { actor in
      let before = actor.snapshot
      try actor.carryOut(.play(opening.songs, start: opening.start))
      return (before, actor.queue.listed)
    }
    var rest: [SongID] = []
    do {
      let queued = Set(opening.songs)
      rest = try finder.find(.list(query), console: console).songs.filter { !queued.contains($0) }
    } catch {
      console.warn(Failure(error).about("Only the first songs are queued").message)
    }
    return try editor.editQueue(begunAt: before) { [rest] actor in
      try actor.carryOut(.complete(started, with: rest))
    }
  }

  private func wait(for hearing: Hearing, toEnd: Bool, console: Console) throws {
    guard console.waits else { return }
    let goal: PlaybackWait.Goal = toEnd ? .end : .firstSound
    var wait = PlaybackWait(for: goal, of: hearing, queue: queue, console: console)
    try wait.run()
  }

  /// Naming a URL again also sets its cache mode again, to the config's if no other is given.
  private func find(_ selection: Selection, from row: RowID?, console: Console) throws -> FoundSongs
  {
    let found = try finder.find(selection, from: row, console: console)
    guard case .locations(let named, let cache) = selection else { return found }
    let namesURL = named.contains { $0.filePath == nil }
    if cache != nil || namesURL {
      let locations = try library.songs(Set(found.songs)).values.map(\.location)
      let urls = locations.filter { $0.filePath == nil }
      _ = try queue.ask { try $0.carryOut(.chooseCache(cache, for: urls)) }
    }
    return found
  }

  private func countUnavailable(_ songs: [SongID]) throws -> Int {
    try library.read { database in
      try songs.count { try !database.songs.isAvailable($0) }
    }
  }

  private func checkDevice(_ name: String) throws {
    let names = try PulseConnection.devices().map(\.name)
    guard !names.contains(name) else { return }
    let hint = Wording.suggestion(for: name, among: names, always: true)
    throw Failure("There is no device \"\(name)\".\(hint)")
  }

  private func reply(_ outcome: PlaybackOutcome) -> Reply {
    Reply(.playback(outcome)).with(json: queue.status)
  }
}
