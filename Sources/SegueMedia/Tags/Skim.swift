import SegueCore

/// What one file says, before its tags are understood. That takes the files around it too.
package struct Skim: Sendable {
  /// It lacks its tags and loudness, which come from the raw tags once they are repaired.
  private(set) var file: SongFile
  private(set) var tags: RawTags
  private(set) var sheetBlock: CueSheet?

  init(of source: ExcerptSource, at path: FilePath, helper: MediaHelper) throws {
    let (container, start) = try Container.identify(source)
    let audioEnd = try ID3Reader.audioEnd(of: source)
    let extent = start..<max(start, audioEnd.offset)
    var probe: Probe
    if container == .mp3 {
      let hasAPE = audioEnd.apeFooter != nil
      let plain = hasAPE ? nil : try ID3Reader.read(source, version1: audioEnd.version1)
      let audio = try MPEGFrame.properties(of: source, range: extent)
      probe = try plain.map { Probe(tags: $0) } ?? helper.probe(source)
      probe.audio = audio
    } else {
      if try container.isCutOff(source, start: start) { throw Failure.cutOff }
      probe = try Probe.plain(source, container: container, extent: extent) ?? helper.probe(source)
    }
    tags = probe.tags
    file = SongFile(path: path)
    file.stamp = source.stamp
    file.audio = probe.audio
    file.chapters = probe.chapters
    try addParticulars(of: container, in: source, extent: extent)

    let body = container == .mp3 ? extent : start..<source.stamp.size
    file.fingerprint = try Self.fingerprint(of: source, body: body)
    let sample = try probe.sample ?? SoundSample(of: source, container: container, extent: extent)
    let tenthsOfSeconds = Int(min(Limits.seconds, file.audio.duration ?? 0) * 10)
    file.soundprint = sample.hash &+ tenthsOfSeconds
    file.isSoundDistinctive = sample.isDistinctive
  }

  /// What only one kind of file has, and TagLib does not tell.
  private mutating func addParticulars(
    of container: Container, in source: ExcerptSource, extent: Range<Int>
  ) throws {
    if container.isOgg, let duration = try OggChain.duration(of: source, in: extent) {
      file.audio.duration = duration
    }
    if container == .mp4, file.path.fileExtension == "mp4" {
      file.isVideo = try MP4Contents(source).hasVideo
    }
    if container == .flac, let block = try FLACStream(source, extent)?.bodies(of: .cueSheet).last,
      let rate = file.audio.sampleRate
    {
      let bytes = try source.bytes(block.count, at: block.lowerBound)
      sheetBlock = CueSheet(flacBlock: bytes, sampleRate: rate)
    }
  }

  /// Libraries store it to know a file again, so how it is made must not change.
  private static func fingerprint(of source: ExcerptSource, body: Range<Int>) throws -> Int {
    let sampleSize = 1024
    let bodyHash = try source.lastBytes(sampleSize, of: body).blockHash()
    let afterBody = try source.bytes(ID3v1Layout.size, at: body.upperBound)
    let endHash = afterBody.blockHash(seed: bodyHash &+ source.stamp.size)
    return try source.bytes(sampleSize, at: 0).blockHash(seed: endHash)
  }
}
