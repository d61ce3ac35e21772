import SegueCore
import SegueMedia

/// Makes the blocks of one turn: a track's sound at its gain and speed, with its positions.
final class BlockMaker {
  private enum Progress {
    case reading
    /// Reading is over. This is what the converter and the stretcher still held.
    case draining(ArraySlice<Sound>)
  }

  /// Smaller pieces are gathered, since each block costs a lock and a write.
  private static let leastSeconds: Double = 0.1
  private static let leastCommonRate: Int = 44_100

  /// With crossfade on, the format that all is converted to, so that any two songs can be mixed.
  private(set) var commonFormat: AudioFormat?
  /// What ended the turn early. The sound that came before it is given first.
  private(set) var failure: Failure?

  private let reader: SpanReader
  private let track: Track
  private let turn: Int
  private let effects: Effects
  private let converter: Converter = Converter()
  private let stretcher: Stretcher
  private var progress: Progress = .reading
  private var position: Double
  private var hasReadSound: Bool = false
  /// Sound in a new format, which must begin a block of its own.
  private var carriedOver: Sound?

  /// Without a `commonFormat`, it chooses one from the track's own.
  init(
    _ reader: SpanReader, track: Track, turn: Int, effects: Effects, commonFormat: AudioFormat?
  ) {
    self.reader = reader
    self.track = track
    self.turn = turn
    self.effects = effects
    self.commonFormat = commonFormat
    stretcher = Stretcher(speed: effects.speed)
    position = track.start
  }

  /// Nil once the sound is over.
  func nextBlock() -> Block? {
    guard let sound = gatherSound() else { return nil }
    let block = Block(
      turn: turn,
      content: .sound(sound),
      position: position,
      speed: effects.speed,
      duration: reader.duration,
      broadcast: reader.broadcast)
    position = block.endPosition
    return block
  }

  private func gatherSound() -> Sound? {
    guard var gathered = carriedOver.take() ?? nextPiece() else { return nil }
    while gathered.seconds < Self.leastSeconds, let piece = nextPiece() {
      guard piece.format == gathered.format else {
        carriedOver = piece
        break
      }
      gathered.samples += piece.samples
    }
    return gathered
  }

  /// It is never empty.
  private func nextPiece() -> Sound? {
    while true {
      switch progress {
      case .reading:
        if let piece = readPiece(), piece.frames > 0 { return piece }
      case .draining(var rest):
        guard let piece = rest.popFirst() else { return nil }
        progress = .draining(rest)
        if piece.frames > 0 { return piece }
      }
    }
  }

  /// At the end, and on a failure, it gives nil and turns to draining.
  private func readPiece() -> Sound? {
    do {
      if let sound = try reader.read() {
        if sound.frames > 0 { hasReadSound = true }
        return try applyEffects(to: sound)
      }
      // After a seek, no sound only means that the seek went past the end.
      if !hasReadSound, track.start == 0 { throw Failure("It has no sound", kind: .unsupported) }
    } catch {
      failure = Failure(error)
    }
    progress = .draining(drainEffects()[...])
    return nil
  }

  private func applyEffects(to original: Sound) throws -> Sound {
    guard original.frames > 0 else { return original }
    var sound = original
    if track.gain != 1 { sound.amplify(by: track.gain) }
    if effects.crossfade > 0 {
      let rate = max(Self.leastCommonRate, sound.format.rate)
      let format = commonFormat ?? AudioFormat(rate: rate, channels: 2)
      commonFormat = format
      sound = try converter.stereo(from: sound, rate: format.rate)
    }
    return try stretcher.process(sound)
  }

  private func drainEffects() -> [Sound] {
    var rest: [Sound] = []
    do {
      if let converted = try converter.finish() { rest.append(try stretcher.process(converted)) }
      if let stretched = stretcher.finish() { rest.append(stretched) }
    } catch {
      failure = failure ?? Failure(error)
    }
    return rest
  }
}
