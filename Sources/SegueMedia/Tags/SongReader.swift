import SegueCore
import SegueSystem

/// Reads files for the library. It belongs to one thread.
package final class SongReader {
  /// Tags need only a little from each end of a file.
  private static let blockSize: Int = 1 << 13

  private let helper: MediaHelper

  package init(helper: MediaHelper) {
    self.helper = helper
  }

  package func read(_ path: FilePath) throws -> SongFile {
    let results = read([(path: path, stamp: nil)]) { _ in }
    return try results[0].get()
  }

  /// Reads files of one folder, together because a code page is told best from much text.
  ///
  /// A `stamp` says that the caller has just seen a regular file there. `eachFile` is called before
  /// a file is opened, and ends the reading by throwing.
  package func read(
    _ files: [(path: FilePath, stamp: FileStamp?)], eachFile: (FilePath) throws -> Void
  ) rethrows -> [Result<SongFile, Failure>] {
    let folder = files.count > 1 ? Self.openFolder(of: files[0].path) : nil
    var results: [Result<SongFile, Failure>] = []
    var rawTags: [RawTags] = []
    results.reserveCapacity(files.count)
    rawTags.reserveCapacity(files.count)
    for (path, stamp) in files {
      try eachFile(path)
      do {
        let reading = try read(path, in: folder, stamp: stamp)
        results.append(.success(reading.file))
        rawTags.append(reading.tags)
      } catch {
        results.append(.failure(Failure(error)))
        rawTags.append(RawTags())
      }
    }
    for (index, repaired) in TagRepair.repaired(rawTags).enumerated() {
      guard case .success(var file) = results[index] else { continue }
      file.tags = repaired.tags(of: files[index].path)
      file.audio.loudness = repaired.loudness
      results[index] = .success(file)
    }
    return results
  }

  /// An open folder saves looking up the whole path of each file.
  private static func openFolder(of path: FilePath) -> File? {
    do {
      return try File.folder(path.parent)
    } catch {
      // Each file is then opened by its whole path, and reports its own failure.
      return nil
    }
  }

  /// The file lacks its tags and loudness, which come from the raw tags once they are repaired.
  private func read(
    _ path: FilePath, in folder: File?, stamp: FileStamp?
  ) throws -> (file: SongFile, tags: RawTags) {
    let source = try FileSource(path, in: folder, stamp: stamp, blockSize: Self.blockSize)
    let (container, start) = try Container.identify(source)
    var file = SongFile(path: path)
    file.stamp = source.stamp
    let tags: RawTags
    let audioEnd = try ID3Reader.audioEnd(of: source)
    let extent = start..<max(start, audioEnd.offset)
    var decodedSample: SoundSample?
    if container == .mp3 {
      let plain = audioEnd.hasAPE ? nil : try ID3Reader.read(source, version1: audioEnd.version1)
      file.audio = try MPEGFrame.properties(of: source, range: extent)
      tags = try plain ?? helper.probe(path).tags
    } else {
      if try container.isCutOff(source, start: start) { throw Failure.cutOff }
      let probe = try helper.probe(path)
      file.audio = probe.audio
      tags = probe.tags
      decodedSample = probe.sample
    }

    let body = container == .mp3 ? extent : start..<source.stamp.size
    file.fingerprint = try Self.fingerprint(of: source, body: body)
    let sample = try decodedSample ?? SoundSample(of: source, container: container, extent: extent)
    let tenthsOfSeconds = Int(min(Limits.seconds, file.audio.duration ?? 0) * 10)
    file.soundprint = sample.hash &+ tenthsOfSeconds
    file.isSoundDistinctive = sample.isDistinctive
    return (file, tags)
  }

  /// Libraries store it to know a file again, so how it is made must not change.
  private static func fingerprint(of source: FileSource, body: Range<Int>) throws -> Int {
    let sampleSize = 1024
    let bodyHash = try source.lastBytes(sampleSize, of: body).blockHash()
    let afterBody = try source.bytes(ID3v1Layout.size, at: body.upperBound)
    let endHash = afterBody.blockHash(seed: bodyHash &+ source.stamp.size)
    return try source.bytes(sampleSize, at: 0).blockHash(seed: endHash)
  }
}
