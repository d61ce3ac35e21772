import SegueCore
import SegueSystem

/// Reads files for the library. It belongs to one thread.
package final class SongReader {
  /// A file before its tags are understood.
  private struct Reading {
    var file: SongFile
    var tags: RawTags = RawTags()
    var sheetBlock: CueSheet?
  }

  /// Tags need only a little from each end of a file.
  private static let blockSize: Int = 1 << 13

  private let helper: MediaHelper

  package init(helper: MediaHelper) {
    self.helper = helper
  }

  package func read(_ path: FilePath) throws -> SongFile {
    var finder = SheetFinder()
    let results = read([(path: path, stamp: nil)], near: finder.sheets(near: path.parent)) { _ in }
    return try results[0].get()
  }

  /// Reads files of one folder, together because a code page is told best from much text.
  ///
  /// A `stamp` says that the caller has just seen a regular file there. `eachFile` is called before
  /// a file is opened, and ends the reading by throwing.
  package func read(
    _ files: [(path: FilePath, stamp: FileStamp?)],
    near sheets: NearbySheets,
    eachFile: (FilePath) throws -> Void
  ) rethrows -> [Result<SongFile, Failure>] {
    let folder = files.count > 1 ? Self.openFolder(of: files[0].path) : nil
    var readings: [Result<Reading, Failure>] = []
    var rawTags: [RawTags] = []
    readings.reserveCapacity(files.count)
    rawTags.reserveCapacity(files.count)
    for (path, stamp) in files {
      try eachFile(path)
      do {
        let reading = try read(path, in: folder, stamp: stamp)
        readings.append(.success(reading))
        rawTags.append(reading.tags)
      } catch {
        readings.append(.failure(Failure(error)))
        rawTags.append(RawTags())
      }
    }
    let divider = Divider(files.isEmpty ? NearbySheets() : sheets)
    return zip(readings, TagRepair.repaired(rawTags)).map { result, repaired in
      result.map { reading in
        var file = reading.file
        file.tags = repaired.tags(of: file.path)
        file.audio.loudness = repaired.loudness
        let sheet = repaired.firstText(of: .extra(.cueSheet))
        divider.divide(&file, text: sheet, block: reading.sheetBlock)
        return file
      }
    }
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
  private func read(_ path: FilePath, in folder: File?, stamp: FileStamp?) throws -> Reading {
    let source = try FileSource(path, in: folder, stamp: stamp, blockSize: Self.blockSize)
    let (container, start) = try Container.identify(source)
    var reading = Reading(file: SongFile(path: path))
    reading.file.stamp = source.stamp
    let audioEnd = try ID3Reader.audioEnd(of: source)
    let extent = start..<max(start, audioEnd.offset)
    var probe: Probe
    if container == .mp3 {
      let plain = audioEnd.hasAPE ? nil : try ID3Reader.read(source, version1: audioEnd.version1)
      let audio = try MPEGFrame.properties(of: source, range: extent)
      probe = try plain.map { Probe(tags: $0) } ?? helper.probe(path)
      probe.audio = audio
    } else {
      if try container.isCutOff(source, start: start) { throw Failure.cutOff }
      probe = try helper.probe(path)
    }
    reading.tags = probe.tags
    reading.file.audio = probe.audio
    reading.file.chapters = probe.chapters

    let body = container == .mp3 ? extent : start..<source.stamp.size
    reading.file.fingerprint = try Self.fingerprint(of: source, body: body)
    let sample = try probe.sample ?? SoundSample(of: source, container: container, extent: extent)
    try Self.addParticulars(of: container, in: source, extent: extent, to: &reading)
    let tenthsOfSeconds = Int(min(Limits.seconds, reading.file.audio.duration ?? 0) * 10)
    reading.file.soundprint = sample.hash &+ tenthsOfSeconds
    reading.file.isSoundDistinctive = sample.isDistinctive
    return reading
  }

  /// What only one kind of file has, and TagLib does not tell.
  private static func addParticulars(
    of container: Container, in source: FileSource, extent: Range<Int>, to reading: inout Reading
  ) throws {
    if container.isOgg, let duration = try OggChain.duration(of: source, in: extent) {
      reading.file.audio.duration = duration
    }
    if container == .mp4, reading.file.path.fileExtension == "mp4" {
      reading.file.isVideo = try MP4Contents(source).hasVideo
    }
    if container == .flac, let block = try FLACStream(source, extent)?.cueSheetBlock,
      let rate = reading.file.audio.sampleRate
    {
      let bytes = try source.bytes(block.count, at: block.lowerBound)
      reading.sheetBlock = CueSheet(flacBlock: bytes, sampleRate: rate)
    }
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
