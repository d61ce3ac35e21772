import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// Writes tags to files one by one, and then records in one transaction those that were written.
/// A file that cannot be written does not stop the rest.
final class TagWriteJob: Job {
  struct Report: Sendable {
    var outcome: Outcome
    /// Takes back what was written.
    var inverse: [FileChange] = []
    var failures: [Failure] = []
    /// How many of the failures are of files that another program has retagged.
    var outdated: Int = 0
  }

  /// It is asked when the job's turn has come, so that it sees what earlier writes have left.
  typealias Plan = @Sendable (Database) throws -> (changes: [FileChange], outcome: Outcome)

  private static let retagged: Failure = Failure(
    "Its tags have been changed since, and were left as they are")

  let lane: Lane = .tagWrites
  let result: Promise<Report> = Promise()

  private let plan: Plan
  private let library: Library
  private let helperProgram: FilePath?

  init(library: Library, helperProgram: FilePath?, plan: @escaping Plan) {
    self.library = library
    self.helperProgram = helperProgram
    self.plan = plan
  }

  func run(_ control: JobControl) throws {
    let planned = try library.read(plan)
    let helper = MediaHelper(program: helperProgram)
    var report = Report(outcome: planned.outcome)
    var files: [SongFile] = []
    var patches: [TagPatch] = []

    try control.begin(.writingTags, total: planned.changes.count)
    for change in planned.changes {
      guard let (song, unpatch) = try stateBefore(change) else { continue }
      do {
        try control.advance(by: 1, at: song.location.filePath)
      } catch {
        // What has been written must still be recorded.
        report.failures.append(Failure(error))
        break
      }
      do {
        guard let written = try write(change, to: song, with: helper) else {
          report.outdated += 1
          throw Self.retagged
        }
        files.append(written.file)
        patches.append(change.patch)
        let expected = written.file.tags.texts(of: written.inverse.fields)
        report.inverse.append(
          FileChange(patch: unpatch, write: written.inverse, expected: expected))
      } catch {
        report.failures.append(Failure(error).about("Cannot write tags to \(song.location)"))
      }
    }

    try library.write { database in
      try database.songs.register(files)
      try database.tagEdits.apply(patches)
    }
    result.resolve(.success(report))
  }

  func end(_ ending: JobEnding) {
    if case .failed(let failure) = ending { result.resolve(.failure(failure)) }
    // A job that has finished has given its report, and only the first result counts.
    result.resolve(.failure(Failure.cancelled))
  }

  /// It is read before the file is written, after which a scan may bring in the new tags.
  private func stateBefore(_ change: FileChange) throws -> (song: Song, unpatch: TagPatch)? {
    try library.read { database in
      guard let song = try database.songs.song(change.patch.song) else { return nil }
      return (song, try database.tagEdits.inverse(of: change.patch, on: song))
    }
  }

  /// Nil if the file no longer says what was expected.
  private func write(_ change: FileChange, to song: Song, with helper: MediaHelper) throws -> (
    file: SongFile, inverse: TagWrite
  )? {
    guard let path = song.location.filePath else { throw Failure("It is not a file") }
    guard song.span == .whole else { throw Failure("The song is only a part of that file") }
    let reader = SongReader(helper: helper)
    let present = try reader.read(path).tags.texts(of: Array(change.expected.keys))
    guard present == change.expected else { return nil }
    let inverse = try helper.write(change.write, to: path)
    return (try reader.read(path), inverse)
  }
}

extension Tags {
  fileprivate func texts(of fields: [Field]) -> TagEdits {
    var texts: TagEdits = [:]
    for field in fields {
      texts[field] = self[field]
    }
    return texts
  }
}
