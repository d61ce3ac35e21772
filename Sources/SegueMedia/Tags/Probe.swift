import SegueCore

/// What TagLib says about a file, and libav where TagLib cannot tell.
struct Probe: Equatable, Sendable {
  var tags: RawTags = RawTags()
  var audio: AudioProperties = AudioProperties()
  /// Only for a format whose layout Segue does not know.
  var sample: SoundSample?
}

extension Probe {
  /// Either library may crash or hang on a bad file, so this is work for a `MediaHelper`.
  init(of path: FilePath) throws {
    let source = try FileSource(path)
    let container = try Container.identify(source).container
    let tagged = TaggedFile(path, container: container)
    if let tagged {
      tags = tagged.tags
      audio = tagged.audio
      try AudioFormat.requireWithinLimits(rate: audio.sampleRate, channels: audio.channels)
    }
    // Segue measures an MP3's sound itself.
    let isSoundKnown = container == .mp3 || (audio.duration != nil && audio.sampleRate != nil)
    if isSoundKnown { return }

    let decoder = try LibavDecoder(source, container: container)
    if tagged == nil { tags = decoder.input.tags }
    audio = decoder.input.audio
    // A fragmented MP4 states the length of its first piece at most.
    let statedDuration = container == .mp4 ? nil : decoder.duration
    audio.duration = try statedDuration ?? LibavInput(source, container: container).measure()
    if container == .other { sample = SoundSample(decodedBy: decoder) }
  }
}
