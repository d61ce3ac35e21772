/// What a crossfade leaves out at the ends of songs.
enum Silence {
  /// 60 dB below full scale.
  static let level: Float = 0.001
  /// No more is left out at either end. An ending must be held in memory for this long.
  static let longestSeconds: Double = 20
}

extension Block {
  /// From its first frame that is not silent to its last. Nil if all are.
  var audibleFrames: Range<Int>? {
    guard let sound else { return nil }
    func isAudible(_ sample: Float) -> Bool { abs(sample) > Silence.level }
    guard let first = sound.samples.firstIndex(where: isAudible),
      let last = sound.samples.lastIndex(where: isAudible)
    else { return nil }
    return (first / sound.format.channels)..<(last / sound.format.channels + 1)
  }

  /// Nil if nothing else is left of it. Only a song's start has such silence.
  var withoutOpeningSilence: Block? {
    guard position < Silence.longestSeconds else { return self }
    return audibleFrames.map { slice($0.lowerBound..<frames) }
  }
}
