import SegueCore
import SegueSystem

/// What a listener can do to playback and to the queue. Each gives the line that tells what it did.
extension QueueActor {
  private static let restartSeconds: Double = 3

  func control(_ command: PlaybackCommand) throws -> String? {
    switch command {
    case .resume: try resume()
    case .pause: engine.setPlaying(false)
    case .toggle: if isPlaying { engine.setPlaying(false) } else { try resume() }
    case .stop:
      leaveSong()
      stop()
    case .next, .previous: try skip(forward: command == .next)
    case .step(let forward):
      if engine.status.state == .stopped {
        stepInSilence(forward: forward)
      } else {
        try skip(forward: forward)
      }
    case .seek(let adjustment): try seek(to: adjustment.applied(to: status.position))
    default:
      defer { settle() }
      return adjust(command)
    }
    return nil
  }

  private func adjust(_ command: PlaybackCommand) -> String? {
    switch command {
    case .volume(let adjustment):
      (modes.stream.volume, modes.stream.isMuted) = (
        Int(adjustment.applied(to: Double(modes.stream.volume)).clamped(to: 0...100).rounded()),
        false
      )
      return "Volume \(modes.stream.volume)%"
    case .mute(let isMuted):
      modes.stream.isMuted = isMuted ?? !modes.stream.isMuted
      return modes.stream.isMuted ? "Muted" : "Unmuted"
    case .repeatMode(let mode):
      modes.repeatMode = mode ?? [.off: .all, .all: .one][modes.repeatMode] ?? .off
      return "Repeat \(modes.repeatMode.rawValue)"
    case .speed(let adjustment):
      modes.effects.speed =
        (adjustment.applied(to: modes.effects.speed).clamped(to: Effects.speeds) * 100).rounded()
        / 100
      return "Speed \(Wording.decimal(modes.effects.speed))×"
    case .equalizer(let equalizer):
      modes.effects.equalizer = equalizer
      return "Equalizer: \(equalizer.text)"
    case .gain(let mode):
      modes.effects.gainMode = mode
      if status.isRunning, status.state != .stopped {
        load(at: status.position, playing: isPlaying)
      }
      return "ReplayGain \(mode.rawValue)"
    case .crossfade(let seconds):
      modes.effects.crossfade = seconds
      return seconds == 0 ? "Crossfade off" : "Crossfade \(Wording.decimal(seconds)) s"
    case .device(let name):
      modes.stream.device = name
      return "Playing through \(name ?? "the default device")"
    case .sleepAfterSong, .sleep(nil):
      thread.cancel("sleep")
      sleep = command == .sleepAfterSong ? .endOfSong : nil
      return sleep == nil ? "Sleep timer off" : "Pausing after this song"
    case .sleep(let seconds?):
      sleep = .at(Clock.now + seconds)
      send("sleep", after: seconds) { actor in
        actor.sleep = nil
        actor.engine.setPlaying(false)
        actor.settle()
      }
      return "Pausing in \(Wording.span(seconds))"
    default: return nil
    }
  }

  private func resume() throws {
    guard queue.count > 0 else { throw Failure("The queue is empty: there is nothing to play") }
    if engine.status.state != .stopped { return engine.setPlaying(true) }
    go(
      to: queue.current ?? plan { try $0.playable(step: 1) }?.id ?? queue.order.first?.id,
      playing: true, fadesIn: false
    )
  }

  private func skip(forward: Bool) throws {
    guard queue.count > 0 else { throw Failure("The queue is empty") }
    let playing = engine.status.state != .paused
    let target =
      forward || status.position <= Self.restartSeconds
      ? plan({ try $0.playable(step: forward ? 1 : -1) }) : nil
    if let target { return go(to: target.id, playing: playing) }
    if forward {
      go(to: nil, playing: false)
    } else {
      seeks += 1
      load(at: 0, playing: playing, fadesIn: true)
    }
  }

  private func stepInSilence(forward: Bool) {
    let target = plan { try $0.playable(step: forward ? 1 : -1) }
    // As in a skip, the last song leads off the queue and the first one stays.
    if forward || target != nil { queue.current = target?.id }
    stop()
  }

  private func seek(to position: Double) throws {
    let now = status
    guard now.state != .stopped else { throw Failure("Nothing is playing") }
    guard !now.isLive else {
      throw Failure("A broadcast cannot be sought in")
    }
    seeks += 1
    load(
      at: position.clamped(to: 0...(now.duration ?? Limits.seconds)), playing: isPlaying,
      fadesIn: true)
  }

  func setShuffle(_ isOn: Bool) -> String {
    if isOn { queue.shuffle(using: &random) } else { queue.unshuffle() }
    settle()
    return "Shuffle \(isOn ? "on" : "off")"
  }

  func play(_ songs: [Int], from start: Int?) -> String {
    leaveSong()
    endHearings()
    queue.replace(with: songs, startingAt: start, using: &random)
    // A song that was asked for by name is tried even if it was last seen to be missing.
    let isWanted =
      start != nil
      || plan { planner in
        try queue.currentEntry.map { try planner.database.songs.isAvailable($0.song) }
      } == true
    begin(at: isWanted ? queue.current : plan { try $0.playable(step: 1) }?.id ?? queue.current)
    return songs.count == 1
      ? "Playing \(song?.title ?? "")" : "Playing \(Wording.count(songs.count, "song"))"
  }

  func add(_ songs: [Int], next: Bool) -> String {
    if next, queue.current != nil || queue.count == 0 {
      queue.playNext(songs)
    } else {
      queue.append(songs, using: &random)
    }
    settle()
    return next
      ? "Playing \(Wording.count(songs.count, "song")) next"
      : "Queued \(Wording.count(songs.count, "song"))"
  }

  func remove(_ choice: EntryChoice) throws -> String {
    let (ids, before) = (try choice.ids(in: queue.order, of: "The queue"), queue.current)
    if let before, ids.contains(before) { leaveSong() }
    queue.remove(ids)
    if queue.current == before || engine.status.state == .stopped {
      settle()
    } else {
      load(playing: isPlaying, fadesIn: true)
    }
    return "Removed \(Wording.count(ids.count, "song")) from the queue"
  }

  func move(_ choice: EntryChoice, to position: Int) throws -> String {
    let ids = try choice.ids(in: queue.order, of: "The queue", movingTo: position)
    queue.move(ids, to: position - 1)
    settle()
    return "Moved \(Wording.count(ids.count, "song")) in the queue"
  }

  func nudge(_ ids: Set<Int>, down: Bool) -> String {
    queue.nudge(ids, down: down)
    settle()
    return "Moved \(Wording.count(ids.count, "song")) in the queue"
  }

  func clear() -> String {
    leaveSong()
    queue.clear()
    stop()
    return "Cleared the queue"
  }

  /// Gives the queue as it was. The music goes on unless the edit changed it, or its song is no longer there.
  func restore(_ earlier: QueueSnapshot) -> QueueSnapshot {
    var now = snapshot
    now.isLeftByEdit = earlier.isLeftByEdit
    queue.restore(earlier.queue)
    if earlier.isLeftByEdit { queue.current = earlier.queue.current }
    if queue.current == now.queue.current {
      settle()
    } else if earlier.state == .stopped {
      stop()
    } else {
      load(at: earlier.position, playing: earlier.state != .paused && now.state != .paused)
    }
    return now
  }
}

extension EntryChoice {
  /// The entries that it means in a list, which `name` names in errors.
  func ids(in list: EntryList, of name: String, movingTo destination: Int = 1) throws -> Set<Int> {
    switch self {
    case .ids(let ids): return ids
    case .position(let position):
      guard let entry = list[safe: position - 1], destination <= list.count else {
        throw Failure(
          "\(name) has \(Wording.count(list.count, "entry")), so there is no position \(max(position, destination))"
        )
      }
      return [entry.id]
    }
  }
}
