import Glibc
import SegueCore
import SegueSystem

/// Does the work that hands a listener's files to TagLib, libav or a picture decoder, in processes
/// of its own, one job to each at a time. A file that crashes or hangs one of them costs only that
/// process.
package final class MediaHelper: Sendable {
  private struct Pool {
    var idle: [Subprocess] = []
    var busyCount: Int = 0
  }

  /// The argument that makes the program serve as a helper.
  package static let argument: String = "--media-helper"
  /// Each takes some megabytes. Further threads wait their turn.
  private static let mostProcesses: Int = 4
  /// How soon a job that has been cancelled stops waiting.
  private static let cancelSeconds: Double = 0.2

  private let program: FilePath?
  /// In seconds, for any job but a write.
  private let patience: Double
  private let pool: Monitor<Pool> = Monitor(Pool())

  /// With no program, the work is done in this process.
  package init(program: FilePath?, patience: Double = Limits.tagReadSeconds) {
    self.program = program
    self.patience = patience
  }

  deinit {
    for process in pool.current.idle { process.end() }
  }

  /// Gives the write that takes it back.
  package func write(_ write: TagWrite, to path: FilePath) throws -> TagWrite {
    try answer(to: WriteRequest(path: path, write: write), within: Limits.tagWriteSeconds)
  }

  package func lyrics(of path: FilePath) throws -> Lyrics? {
    try answer(to: LyricsRequest(path: path), within: patience).flatMap(Lyrics.init)
  }

  package func allTags(of path: FilePath) throws -> [FileTag] {
    try answer(to: AllTagsRequest(path: path), within: patience)
  }

  /// Saves a song's cover or a video's frame as PNG, shrunk to `side` pixels if that is given.
  package func savePicture(
    of location: Location, at time: Double?, side: Int?, to destination: FilePath
  ) throws {
    let request = PictureRequest(
      location: location, time: time, side: side, destination: destination)
    guard try answer(to: request, within: patience) else { throw CoverFinder.noCover }
  }

  /// The same for a picture that has come from a server.
  package func savePicture(_ bytes: [UInt8], side: Int?, to destination: FilePath) throws {
    let picture = try File.inMemory()
    try picture.write(bytes)
    let request = FetchedPictureRequest(picture: picture, side: side, destination: destination)
    _ = try answer(to: request, within: patience)
  }

  /// It ends as soon as `control` is cancelled.
  package func describe(_ song: SongSound, for control: JobControl) throws -> SoundDescription {
    try answer(to: DescriptionRequest(song: song), within: Limits.hungReadSeconds, for: control)
  }

  /// A result for each song. Reading them may take as long as hearing them, as over a slow link.
  package func measureLoudness(ofAlbum songs: [SongSound], for control: JobControl) throws
    -> [Result<Loudness, Failure>]
  {
    let seconds = songs.compactMap(\.duration).reduce(Limits.hungReadSeconds, +)
    let results = try answer(to: LoudnessRequest(album: songs), within: seconds, for: control)
    guard results.count == songs.count else { throw Unpacker.malformed }
    return results
  }

  func probe(_ source: ExcerptSource) throws -> Probe {
    let request = ProbeRequest(file: source.file, pictures: try PictureRanges.all(in: source))
    return try answer(to: request, within: patience)
  }

  private func answer<Request: HelperRequest>(
    to request: Request, within seconds: Double, for control: JobControl? = nil
  ) throws -> Request.Answer {
    guard let program else { return try request.perform() }
    var packer = Packer()
    packer.pack(Request.kind)
    packer.pack(request)
    var reply = Unpacker(try exchange(packer, with: program, within: seconds, for: control))
    return try reply.unpack(Result<Request.Answer, Failure>.self).get()
  }

  /// A process that gives no reply is ended, and the next request starts another.
  private func exchange(
    _ request: Packer, with program: FilePath, within seconds: Double, for control: JobControl?
  ) throws -> [UInt8] {
    pool.waitToTake { pool -> Void? in
      guard pool.busyCount < Self.mostProcesses else { return nil }
      pool.busyCount += 1
      return ()
    }
    defer { pool.update { $0.busyCount -= 1 } }
    let idle = pool.withLock { $0.idle.popLast() }
    let process = try idle ?? Subprocess(program, arguments: [Self.argument], ownSession: false)
    do {
      let reply = try Self.exchange(request, over: process.channel, within: seconds, for: control)
      pool.withLock { $0.idle.append(process) }
      return reply
    } catch {
      process.end()
      throw error
    }
  }

  private static func exchange(
    _ request: Packer, over channel: Channel, within seconds: Double, for control: JobControl?
  ) throws -> [UInt8] {
    let crash = Failure("Reading it crashed the tag reader", kind: .unsupported)
    do {
      try channel.send([request.bytes], descriptors: request.files.map(\.descriptor))
    } catch {
      // Sending fails only when the other end has gone.
      throw crash
    }
    let deadline = Clock.now + seconds
    while !channel.hasInput(within: min(seconds, cancelSeconds)) {
      try control?.advance()
      guard Clock.now < deadline else {
        throw Failure("Reading it took more than \(Wording.span(seconds))", kind: .unreadable)
      }
    }
    guard let reply = try channel.receive()?.fields.first else { throw crash }
    return reply
  }
}

// MARK: - The helper's side

extension MediaHelper {
  /// The helper process's whole life. A reply is a `Result`.
  package static func serve(_ channel: Channel) {
    // It must not outlive the program that asks, even in the middle of a job.
    Thread.detach("lifeline") {
      channel.waitForHangUp()
      _exit(EXIT_SUCCESS)
    }
    do {
      while let request = try channel.receive() {
        try channel.send([reply(to: request)])
      }
    } catch {
      // The channel was the only way to report anything. Its other end sees it close.
      return
    }
  }

  private static func reply(to request: Channel.Message) -> [UInt8] {
    var reply = Packer()
    do {
      var unpacker = Unpacker(request.fields.first ?? [], files: request.files)
      let kind: HelperRequestKind = try unpacker.unpack()
      let asked: any HelperRequest = try kind.type.init(from: &unpacker)
      try pack(answerTo: asked, into: &reply)
    } catch {
      // A failure is packed alike whatever the answer would have been.
      reply.pack(Result<Bool, Failure>.failure(Failure(error)))
    }
    return reply.bytes
  }

  private static func pack(answerTo request: some HelperRequest, into reply: inout Packer) throws {
    reply.pack(Result<_, Failure>.success(try request.perform()))
  }
}
