import SegueCore
import SegueMedia
import SegueSystem

/// Decodes one track after another into the feed, with effects applied, on a thread of its own.
final class Feeder {
  private let feed: Feed
  private let generation: Int
  private let effects: Effects
  private let cache: StreamCache?
  private var equalizer: EqualizerFilter
  private var crossfade: Crossfade = Crossfade()
  /// The format that everything is converted to, so that any two songs can be faded together.
  private var commonFormat: AudioFormat?

  static func start(_ feed: Feed, generation: Int, turn: Int, effects: Effects, cache: StreamCache?)
  {
    Thread.detach("decoder") {
      try? Feeder(feed, generation: generation, effects: effects, cache: cache).run(from: turn)
    }
  }

  private init(_ feed: Feed, generation: Int, effects: Effects, cache: StreamCache?) {
    (self.feed, self.generation, self.effects, self.cache) = (feed, generation, effects, cache)
    equalizer = EqualizerFilter(effects.equalizer)
  }

  private func run(from first: Int) throws {
    for turn in first... {
      let waited: Track?? = feed.state.wait { state in
        guard state.generation == generation else { return .some(nil) }
        if state.tracks[turn] != nil { state.reachedTurn = turn }
        return state.tracks[turn].map(Optional.some)
      }
      guard let track = waited ?? nil else { return }
      var failure: Failure?
      do { try play(track, turn: turn) } catch { failure = Failure(error) }
      try feed.append(Block(turn: turn, content: .end(failure)), generation: generation)
    }
  }

  private func open(_ track: Track) throws -> (source: any ByteSource, decoder: any Decoder) {
    var failure = Failure("It has no location", kind: .notFound)
    for location in track.locations {
      do {
        let source: any ByteSource =
          switch location {
          case .file(let path): try FileSource(path)
          case .web(let address):
            try RemoteSource(address, options: track.network, cache: cache) { [feed, generation] in
              try feed.setWaitingReason($0, generation: generation)
            }
          }
        return (source, try Decoders.open(source))
      } catch {
        failure = Failure(error)
      }
    }
    throw failure
  }

  private func play(_ track: Track, turn: Int) throws {
    let (source, decoder) = try open(track)
    if track.start > 0, !source.isLive { try decoder.seek(to: track.start) }
    var block = Block(
      turn: turn, content: .end(nil), position: track.start, speed: effects.speed,
      duration: decoder.duration)
    let fade = min(effects.crossfade, (decoder.duration ?? 0) / effects.speed / 2)
    let (stretcher, converter) = (Stretcher(speed: effects.speed), Converter())
    var (gathered, held, isSilent) = (Sound?.none, [Block](), true)

    func emit() throws {
      guard var sound = gathered, !sound.samples.isEmpty else { return }
      gathered = nil
      crossfade.mix(into: &sound)
      (block.content, block.duration) = (.sound(sound), decoder.duration)
      block.liveTitle = source.isLive ? source.liveTitle ?? "" : nil
      let end = block.position(atFrame: sound.frames)
      // The last seconds wait until it is known whether the next song fades in over them.
      if fade > 0, let duration = block.duration, end > duration - fade * effects.speed {
        held.append(block)
      } else {
        try deliver(block)
      }
      while held.dropFirst().reduce(0, { $0 + ($1.sound?.seconds ?? 0) }) > fade {
        try deliver(held.removeFirst())
      }
      block.position = end
    }
    func gather(_ sound: Sound?) throws {
      guard let sound else { return }
      if gathered?.format != sound.format { try emit() }
      if gathered == nil { gathered = sound } else { gathered?.samples += sound.samples }
      if gathered?.seconds ?? 0 >= 0.1 { try emit() }
    }

    var failure: (any Error)?
    do {
      while var sound = try decoder.read() {
        isSilent = false
        if track.gain != 1 { sound.scale { _ in track.gain } }
        if effects.crossfade > 0 {
          commonFormat =
            commonFormat ?? AudioFormat(rate: max(44100, sound.format.rate), channels: 2)
          sound = converter.convert(sound, to: commonFormat ?? sound.format)
        }
        try gather(stretcher.process(sound))
      }
    } catch {
      failure = error
    }
    try gather(converter.finish().map { stretcher.process($0) })
    try gather(stretcher.finish())
    try emit()
    let next = feed.state.withLock { state in
      if !held.isEmpty, state.tracks[turn + 1] != nil, state.generation == generation {
        state.reachedTurn = turn + 1
      }
      return state.tracks[turn + 1]
    }
    if next?.continuesAlbum == false {
      crossfade.begin(with: held.compactMap(\.sound))
    } else {
      for block in held { try deliver(block) }
    }
    if let failure { throw failure }
    if isSilent, track.start == 0 { throw Failure("It has no sound", kind: .unsupported) }
  }

  private func deliver(_ block: Block) throws {
    var shaped = block
    if var sound = block.sound, effects.equalizer != .flat {
      equalizer.process(&sound)
      shaped.content = .sound(sound)
    }
    try feed.append(shaped, generation: generation)
  }
}
