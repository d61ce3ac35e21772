import SegueCore
import SegueSystem

/// Does the work that hands a listener's files to TagLib, libav or a picture decoder, in a process of its own. A file
/// that crashes or hangs one of them costs only that process. Each helper belongs to one thread.
package final class MediaHelper {
  /// The argument that makes the program serve as a helper.
  package static let argument: String = "--media-helper"

  private let program: FilePath?
  private let patience: Double
  private var process: Subprocess?

  /// With no program, the work is done in this process.
  package init(program: FilePath?, patience: Double = Limits.tagReadSeconds) {
    self.program = program
    self.patience = patience
  }

  deinit { process?.end() }

  /// Gives the write that takes it back.
  package func write(_ write: TagWrite, to path: FilePath) throws -> TagWrite {
    try TagWrite(words: ask("write", path, write.words, patience: patience * 20))
  }

  package func lyrics(of path: FilePath) throws -> Lyrics? {
    try ask("lyrics", path).first.flatMap(Lyrics.init)
  }

  /// Saves a song's cover or a video's frame as PNG, shrunk to `side` pixels if that is given.
  package func savePicture(
    of path: FilePath, at time: Double?, side: Int?, to destination: FilePath
  ) throws {
    _ = try ask(
      "picture", path,
      [time.map { String($0) } ?? "", side.map(String.init) ?? "", destination.uri])
  }

  func probe(_ path: FilePath) throws -> (tags: RawTags, audio: AudioProperties) {
    let answer = try ask("probe", path)
    var (tags, audio) = (RawTags(), AudioProperties())
    guard answer.count >= 5, (answer.count - 5) % 4 == 0 else {
      throw Failure("The tag reader gave no answer")
    }
    (audio.duration, audio.codec) = (Double(answer[0]), answer[1].nonEmpty)
    (audio.bitRate, audio.sampleRate, audio.channels) = (
      Int(answer[2]), Int(answer[3]), Int(answer[4])
    )
    for field in answer.dropFirst(5).chunks(of: 4).map(Array.init) {
      if let key = RawTags.Key(rawValue: field[0]) {
        tags.add(key, field[1], claimsLatin1: field[2] == "true", layer: Int(field[3]) ?? 0)
      }
    }
    return (tags, audio)
  }

  /// The helper process's whole life.
  package static func serve(_ channel: Channel) {
    while let request = try? channel.receive(), request.fields.count >= 2 {
      var answer: [String]
      do {
        answer =
          try ["done"]
          + perform(
            request.text(0), FilePath(bytes: request.fields[1]),
            request.fields.indices.dropFirst(2).map(request.text))
      } catch {
        answer = [
          Failure(error).kind == .unreadable ? "unreadable" : "failed", Failure(error).message,
        ]
      }
      try? channel.send(answer.map { Array($0.utf8) })
    }
  }

  private static func perform(_ job: String, _ path: FilePath, _ details: [String]) throws
    -> [String]
  {
    switch job {
    case "probe":
      let (tags, audio) = try SongReader.probe(path)
      let numbers = [audio.bitRate, audio.sampleRate, audio.channels].map {
        $0.map(String.init) ?? ""
      }
      let fields = tags.fields.filter { $0.key != .lyrics }.flatMap {
        [$0.key.rawValue, $0.value, String($0.claimsLatin1), String($0.layer)]
      }
      return [audio.duration.map { String($0) } ?? "", audio.codec ?? ""] + numbers + fields
    case "write": return try TagWriter(path).write(TagWrite(words: details)).words
    case "lyrics": return try LyricsFinder.text(for: path).map { [$0] } ?? []
    default:
      let picture = try CoverFinder.picture(
        for: Location(bytes: path.bytes), at: Double(details[0]))
      let destination = FilePath(details[2]).absolute(in: "/")
      let png = try (Int(details[1]).map(picture.shrunk) ?? picture).png()
      do { try FileSystem.write(png, to: destination) } catch {
        throw Failure(error).about("Cannot write \(destination)")
      }
    }
    return []
  }

  private func ask(
    _ job: String, _ path: FilePath, _ details: [String] = [], patience: Double? = nil
  ) throws
    -> [String]
  {
    guard let program else { return try Self.perform(job, path, details) }
    let running = try process ?? Subprocess(program, arguments: [Self.argument], ownSession: false)
    process = nil
    try? running.channel.send([Array(job.utf8), path.bytes] + details.map { Array($0.utf8) })
    let isInTime = running.channel.hasInput(within: patience ?? self.patience)
    guard isInTime, let answer = try? running.channel.receive() else {
      running.end()
      throw Failure(
        isInTime
          ? "Reading it crashed the tag reader"
          : "Reading it took more than \(Wording.span(patience ?? self.patience))",
        kind: isInTime ? .unsupported : .unreadable)
    }
    process = running
    guard answer.text(0) == "done" else {
      throw Failure(
        answer.text(1), kind: answer.text(0) == "unreadable" ? .unreadable : .unsupported)
    }
    return answer.fields.indices.dropFirst().map(answer.text)
  }
}
