import SegueCore

/// What a file says of itself.
struct Probe: Equatable, Sendable {
  var tags: RawTags = RawTags()
  var audio: AudioProperties = AudioProperties()
  var chapters: [Chapter] = []
  /// Only for a format whose layout Segue does not know.
  var sample: SoundSample?
}

extension Probe {
  /// Asks TagLib, which is not shown the `pictures`, and libav where TagLib cannot tell. Either may
  /// crash or hang on a bad file, so this is work for a `MediaHelper`.
  init(of source: any ByteSource, pictures: [Range<Int>]) throws {
    let container = try Container.identify(source).container
    let tagged = try TaggedFile(BlankedSource(source, blanks: pictures), container: container)
    if let tagged {
      tags = tagged.tags
      audio = tagged.audio
      try AudioFormat.requireWithinLimits(rate: audio.sampleRate, channels: audio.channels)
    }
    if container == .aiff { tags.append(try RawTags(textChunksOf: source)) }
    if try Self.mayHaveChapters(source, container: container, tagged: tagged) {
      chapters = try Self.chapters(in: source, container: container)
    }
    // Segue measures an MP3's sound itself.
    let isSoundKnown = container == .mp3 || (audio.duration != nil && audio.sampleRate != nil)
    if isSoundKnown { return }

    let decoder = try LibavDecoder(source, container: container)
    if tagged == nil {
      tags = try RawTags(id3OfDSD: source) ?? RawTags()
      tags.append(decoder.input.tags)
      chapters = Self.tidied(decoder.input.chapters)
    }
    audio = decoder.input.audio
    // A fragmented MP4 states the length of its first piece at most.
    let statedDuration = container == .mp4 ? nil : decoder.duration
    audio.duration = try statedDuration ?? LibavInput(source, container: container).measure()
    if container == .other { sample = SoundSample(decodedBy: decoder) }
  }
}

// MARK: - Chapters

extension Probe {
  /// libav reads every kind of chapter, but is slow to load. So it is asked only on a sign.
  private static func mayHaveChapters(
    _ source: any ByteSource, container: Container, tagged: TaggedFile?
  ) throws -> Bool {
    guard let tagged else { return false }
    if container == .mp4 { return try MP4Contents(source).mayHaveChapters }
    return tagged.properties.contains { $0.name.hasPrefix("CHAPTER") }
  }

  private static func chapters(in source: any ByteSource, container: Container) throws -> [Chapter]
  {
    // An MP3 plays without libav.
    guard Libav.loadingProblem(for: .audio) == nil else { return [] }
    return tidied(try LibavInput(source, container: container).chapters)
  }

  /// In order and with titles. A lone chapter divides nothing.
  private static func tidied(_ stated: [Chapter]) -> [Chapter] {
    let plausible = stated.filter { (0..<Limits.seconds).contains($0.start) }
    guard plausible.count > 1 else { return [] }
    let ordered = plausible.sorted { $0.start < $1.start }.prefix(Limits.chapters)
    return zip(ordered, 1...).map { chapter, number in
      Chapter(start: chapter.start, title: chapter.title.tidied ?? "Chapter \(number)")
    }
  }
}
