import SegueCore

extension MP4Box {
  /// How long the sound is meant to play, by its edit list. libav trims the start by that list, but
  /// not the end.
  static func editedDuration(of source: any ByteSource) throws -> Double? {
    guard let length = source.length else { return nil }
    guard let movie = try body(at: "moov", in: source, range: 0..<length) else { return nil }
    guard let movieHeader = try body(at: "mvhd", in: source, range: movie) else { return nil }
    guard let movieClock = try MP4Clock(source, header: movieHeader) else { return nil }

    for track in try children(in: source, range: movie) where track.type == "trak" {
      guard try track.isSoundTrack(in: source) else { continue }
      guard let mediaClock = try track.mediaClock(in: source) else { continue }
      guard let edit = try track.onlyEdit(in: source) else { continue }

      let edited = edit.ticks / movieClock.ticksPerSecond
      guard edited > 0, edited <= Limits.seconds else { return nil }
      // The list counts in the movie's coarse ticks. Where the media's own length agrees with it,
      // that one is exact.
      let exact = (mediaClock.ticks - edit.startInMedia) / mediaClock.ticksPerSecond
      let agrees = abs(exact - edited) <= 1 / movieClock.ticksPerSecond
      return agrees ? exact : edited
    }
    return nil
  }

  func mediaClock(in source: any ByteSource) throws -> MP4Clock? {
    guard let header = try Self.body(at: "mdia", "mdhd", in: source, range: body) else {
      return nil
    }
    return try MP4Clock(source, header: header)
  }

  private func onlyEdit(in source: any ByteSource) throws -> MP4Edit? {
    guard let list = try Self.body(at: "edts", "elst", in: source, range: body) else { return nil }
    return try MP4Edit(source, onlyIn: list)
  }
}

// These boxes start with their version. In version 1, times take eight bytes rather than four.

/// What the header of a movie, or of a track's media, says of time.
struct MP4Clock {
  let ticksPerSecond: Double
  /// The whole length.
  let ticks: Double

  init?(_ source: any ByteSource, header: Range<Int>) throws {
    let bytes = try source.bytes(32, at: header.lowerBound)
    let hasWideTimes = bytes.first == 1
    ticksPerSecond = Double(bytes.number(in: hasWideTimes ? 20..<24 : 12..<16))
    ticks = Double(bytes.number(in: hasWideTimes ? 24..<32 : 16..<20))
    guard ticksPerSecond > 0 else { return nil }
  }
}

/// A stretch of a track's media that is to be played.
private struct MP4Edit {
  /// Its length, on the movie's clock.
  let ticks: Double
  /// On the media's clock.
  let startInMedia: Double

  /// Nil unless the list has exactly one edit.
  init?(_ source: any ByteSource, onlyIn list: Range<Int>) throws {
    let bytes = try source.bytes(24, at: list.lowerBound)
    let hasWideTimes = bytes.first == 1
    let editCount = bytes.number(in: 4..<8)
    guard editCount == 1 else { return nil }
    ticks = Double(bytes.number(in: hasWideTimes ? 8..<16 : 8..<12))
    startInMedia = Double(bytes.number(in: hasWideTimes ? 16..<24 : 12..<16))
  }
}
