import SegueAudio
import SegueCore
import SegueSystem

extension Services {
  func run(_ command: PlaybackCommand, console: Console) throws -> Reply {
    switch command {
    case .shuffle(let wanted):
      let isOn = queue.status.isShuffled
      return withStatus(
        wanted == isOn
          ? "Shuffle \(isOn ? "on" : "off")" : try editQueue { $0.setShuffle(!isOn) }.message)
    case .device(let name?):
      let names = try PulseConnection.devices().map(\.name)
      guard names.contains(name) else {
        throw Failure(
          "There is no device \"\(name)\"."
            + Wording.suggestion(for: name, among: names, always: true))
      }
    case .resume(let wait):
      let hearing = try queue.ask { actor in
        _ = try actor.control(command)
        return actor.hear()
      }
      try follow(hearing, toEnd: wait, console: console)
      return withStatus(nil)
    default: break
    }
    let message = try queue.ask { try $0.control(command) }
    if console.waits { queue.engine.settle() }
    return withStatus(message)
  }

  func run(_ command: QueueCommand, console: Console) throws -> Reply {
    switch command {
    case .play(let selection, let row, let wait):
      let (songs, start, failures) = try resolve(selection, from: row, console: console)
      let hearing = Promise<Monitor<Hearing>>()
      let reply = try editQueue { actor in
        defer { hearing.resolve(.success(actor.hear())) }
        return actor.play(songs, from: start)
      }
      try follow(hearing.wait(), toEnd: wait, console: console)
      let unavailable =
        wait
        ? try library.read { database in
          try songs.filter { try !database.songs.isAvailable($0) }.count
        } : 0
      if wait, failures + unavailable > 0 {
        throw Failure("\(Wording.count(failures + unavailable, "item")) could not be played")
      }
      return Reply(reply.message, json: queue.status, isUndoable: true)
    case .add(let selection, let next):
      let songs = try resolve(selection, from: nil, console: console).songs
      return try editQueue { $0.add(songs, next: next) }
    case .jump(let choice):
      try queue.ask {
        $0.go(to: try choice.ids(in: $0.queue.order, of: "The queue").first, playing: true)
      }
      return withStatus(nil)
    case .remove(let choice): return try editQueue { try $0.remove(choice) }
    case .nudge(let ids, let down): return try editQueue { $0.nudge(ids, down: down) }
    case .move(let choice, let position): return try editQueue { try $0.move(choice, to: position) }
    case .clear: return try editQueue { $0.clear() }
    }
  }

  private func withStatus(_ message: String?) -> Reply { Reply(message, json: queue.status) }

  private func resolve(_ selection: Selection, from row: RowID?, console: Console) throws -> (
    songs: [Int], start: Int?, failures: Int
  ) {
    guard case .paths(let locations, let cache) = selection else {
      let found = try songs(in: selection, from: row, console: console)
      return (found.songs, found.start, 0)
    }
    let paths = locations.asPaths
    let found = try songs(at: paths, console: console)
    guard !found.songs.isEmpty else { throw Failure("There is nothing to play in \(paths[0])") }
    if cache != nil || paths.contains(where: \.isURL) {
      let urls = try library.read { database in
        try found.songs.compactMap { try database.songs.song($0)?.path }.filter(\.isURL)
      }
      queue.send { actor in for url in urls { actor.cacheModes[url] = cache } }
    }
    return (found.songs, nil, found.failures.count)
  }

  /// Stays until the sound has started, or with `toEnd` until it is over, so that a failure reaches whoever asked.
  private func follow(_ hearing: Monitor<Hearing>, toEnd: Bool, console: Console) throws {
    guard console.waits else { return }
    queue.engine.settle()
    let deadline = Clock.now + 1.5
    var (hasSounded, reported) = (false, 0)
    while true {
      hearing.wait(seconds: hasSounded ? 0.5 : 0.005) { $0.isOver || $0.failures.count > reported }
      let (now, status) = (hearing.current, queue.engine.status)
      hasSounded = hasSounded || status.hasSounded
      if now.isOver, let last = now.failures.last {
        for failure in now.failures.dropFirst(reported).dropLast() { console.warn(failure.message) }
        throw reported == now.failures.count
          ? Failure("\(Wording.count(reported, "item")) could not be played") : last
      }
      for failure in now.failures.dropFirst(reported).dropLast(hasSounded ? 0 : 1) {
        console.warn(failure.message)
        reported += 1
      }
      let isLeft = toEnd && console.hasLeft()
      // Once `play --wait` is under way, it sits out a server's restart.
      let isStarting = !toEnd || !hasSounded
      let soundProblem = isStarting && status.state == .waiting ? status.soundProblem : nil
      if let problem = soundProblem ?? (isLeft ? "Stopped" : nil) {
        if toEnd { _ = try queue.ask { try $0.control(.stop) } }
        throw Failure(problem, kind: .soundServer)
      }
      console.showProgress(status.waitingReason?.text.capitalized ?? "")
      let isDownloading =
        if case .downloading = status.waitingReason { !console.hasLeft() } else { false }
      if now.isOver || (!toEnd && (hasSounded || (Clock.now > deadline && !isDownloading))) {
        return
      }
    }
  }
}
