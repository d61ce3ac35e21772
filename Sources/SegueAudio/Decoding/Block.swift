import SegueCore
import SegueMedia

/// One step of what is to be heard.
///
/// A turn is one playing of one track. Turns are numbered in playing order.
struct Block: Sendable {
  enum Content: Sendable {
    case sound(Sound)
    /// The turn is over, because of a failure if there is one.
    case end(Failure?)
  }

  var turn: Int
  var content: Content
  /// Where in the track it starts, in the track's own seconds.
  var position: Double = 0
  var speed: Double = 1
  /// The track's duration, as far as it was known when the block was decoded.
  var duration: Double?
  var broadcast: Broadcast?

  var sound: Sound? {
    switch content {
    case .sound(let sound): sound
    case .end: nil
    }
  }

  var endsTurn: Bool { sound == nil }
  var frames: Int { sound?.frames ?? 0 }
  /// How long it takes to hear.
  var seconds: Double { sound?.seconds ?? 0 }
  var endPosition: Double { position(atFrame: frames) }

  func position(atFrame frame: Int) -> Double {
    guard let sound else { return position }
    return position + Double(frame) / Double(sound.format.rate) * speed
  }

  /// The same block with its sound changed. The end of a turn stays as it is.
  func changingSound(_ change: (inout Sound) -> Void) -> Block {
    guard var sound else { return self }
    change(&sound)
    var changed = self
    changed.content = .sound(sound)
    return changed
  }

  /// Nil unless the next block goes on with the same sound.
  func joined(with next: Block) -> Block? {
    guard next.turn == turn, let more = next.sound, more.format == sound?.format else { return nil }
    return changingSound { $0.samples += more.samples }
  }

  func slice(_ range: Range<Int>) -> Block {
    guard range.count < frames else { return self }
    var part = changingSound { $0 = $0.slice(range) }
    part.position = position(atFrame: range.lowerBound)
    return part
  }
}

extension Sequence<Block> {
  /// How long they take to hear.
  var seconds: Double { reduce(0) { $0 + $1.seconds } }
}

extension Sound {
  func slice(_ frames: Range<Int>) -> Sound {
    let first = frames.lowerBound * format.channels
    let end = frames.upperBound * format.channels
    return Sound(format: format, samples: Array(samples[first..<end]))
  }
}
