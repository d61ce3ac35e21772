import SegueCore
import SegueSystem

/// Reads files for the library. It belongs to one thread.
package final class SongReader {
  private let helper: MediaHelper

  package init(helper: MediaHelper) { self.helper = helper }

  /// Reads files that lie side by side. They are read together because a code page is told best from much text.
  package func read(
    _ files: [(path: FilePath, stamp: FileStamp?)], eachFile: (FilePath) throws -> Void
  )
    rethrows -> [Result<SongFile, Failure>]
  {
    var raw: [RawTags] = []
    raw.reserveCapacity(files.count)
    let folder = files.count > 1 ? try? File.folder(files[0].path.parent) : nil
    let results: [Result<SongFile, Failure>] = try files.map { path, stamp in
      try eachFile(path)
      do {
        let (file, tags) = try read(path, in: folder, stamp: stamp)
        raw.append(tags)
        return .success(file)
      } catch {
        raw.append(RawTags())
        return .failure(Failure(error))
      }
    }
    return zip(results, TagRepair.repaired(raw)).map { result, tags in
      result.map { bare in
        var file = bare
        (file.tags, file.audio.loudness) = (tags.tags(of: file.path), tags.loudness)
        return file
      }
    }
  }

  package func read(_ path: FilePath) throws -> SongFile {
    try read([(path, nil)]) { _ in }[0].get()
  }

  private func read(_ path: FilePath, in folder: File?, stamp: FileStamp?) throws -> (
    SongFile, RawTags
  ) {
    let source = try FileSource(path, in: folder, stamp: stamp, blockSize: 1 << 13)
    let (container, start) = try Container.identify(source)
    var file = SongFile(path: path)
    file.stamp = source.stamp
    var end = source.stamp.size
    var tags: RawTags?
    if container == .mp3 {
      let trailer = try ID3Reader.audioEnd(of: source)
      end = max(start, trailer.offset)
      tags = trailer.hasAPE ? nil : try ID3Reader.read(source, version1: trailer.version1)
      file.audio = try MPEGFrame.properties(of: source, range: start..<end)
    } else if try container.isCutOff(source, start: start) {
      throw Failure.cutOff
    }
    if tags == nil {
      let probed = try helper.probe(path)
      tags = probed.tags
      if container != .mp3 { file.audio = probed.audio }
    }
    let tail = try source.bytes(min(1024, end - start), at: max(start, end - 1024)).blockHash()
    file.soundprint = tail &+ Int(min(Limits.seconds, file.audio.duration ?? 0) * 10)
    file.fingerprint = try source.bytes(1024, at: 0).blockHash(
      seed: source.bytes(128, at: end).blockHash(seed: tail &+ source.stamp.size))
    return (file, tags ?? RawTags())
  }

  /// Asks TagLib, and libav for what TagLib cannot tell. Either may crash or hang on a bad file.
  static func probe(_ path: FilePath) throws -> (tags: RawTags, audio: AudioProperties) {
    let source = try FileSource(path)
    let container = try Container.identify(source).container
    let tagged = TaggedFile(path, container: container)
    if let tagged,
      tagged.audio.duration != nil && tagged.audio.sampleRate != nil || container == .mp3
    {
      return (tagged.tags, tagged.audio)
    }
    if container == .mp3 { return (RawTags(), AudioProperties()) }
    let decoder = try LibavDecoder(source, container: container)
    var audio = decoder.input.audio
    // A fragmented MP4 states the length of its first piece at most.
    audio.duration =
      try (container == .mp4 ? nil : decoder.duration)
      ?? LibavInput(source, container: container).measure()
    return (tagged?.tags ?? decoder.input.tags, audio)
  }
}
