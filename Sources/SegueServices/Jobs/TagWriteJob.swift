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
    /// What was left when the job was cancelled, or has failed for a reason that may pass.
    var worthAnotherTry: [FileChange] = []
  }

  /// What the library has of a song before its file is written.
  private struct Stored {
    let song: Song
    /// The edits that only the library has.
    let edits: TagEdits
    /// Takes back the patch that is about to be made.
    let unpatch: TagPatch
    /// False if its path has since gone to another song's file.
    let ownsLocation: Bool
  }

  /// A file that has been written, and is yet to be recorded.
  private struct Written {
    let file: SongFile
    let patch: TagPatch
    let inverse: FileChange
  }

  /// It is asked when the job's turn has come, so that it sees what earlier writes have left.
  typealias Plan = @Sendable (Database) throws -> (changes: [FileChange], outcome: Outcome)

  private static let retagged: Failure = Failure(
    "Its tags have been changed since, and were left as they are", kind: .outdated)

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
    let lock = try control.waitForLock(on: library.path.parent / ".tags")
    defer { withExtendedLifetime(lock) {} }
    var editsAtStart: [SongID: TagEdits] = [:]
    let planned = try library.read { database in
      let planned = try plan(database)
      for song in planned.changes.map(\.patch.song) {
        editsAtStart[song] = try database.tagEdits.edits(of: song)
      }
      return planned
    }
    let tagger = FileTagger(helperProgram: helperProgram, control: control)
    var report = Report(outcome: planned.outcome)
    var written: [Written] = []

    try control.begin(.writingTags, total: planned.changes.count)
    for (index, change) in planned.changes.enumerated() {
      do {
        written.append(try write(change, with: tagger, control: control))
      } catch {
        let failure = Failure(error)
        report.failures.append(failure)
        // On a mount that hangs, each further file would take as long to fail.
        if failure.kind == .cancelled || failure.kind == .notResponding {
          report.worthAnotherTry += planned.changes[index...]
          break
        }
        if failure.kind != .outdated { report.worthAnotherTry.append(change) }
      }
    }

    try record(written, editsAtStart: editsAtStart)
    report.inverse = written.map(\.inverse)
    result.resolve(.success(report))
  }

  func end(_ ending: JobEnding) {
    if case .failed(let failure) = ending { result.resolve(.failure(failure)) }
    // A job that has finished has given its report, and only the first result counts.
    result.resolve(.failure(Failure.cancelled))
  }

  private func write(_ change: FileChange, with tagger: FileTagger, control: JobControl) throws
    -> Written
  {
    // It is read before the file is written, after which a scan may bring in the new tags.
    let before = try library.read { try state(of: change.patch, in: $0) }
    try control.advance(by: 1, at: before.song.location.filePath)
    do {
      guard let path = before.song.location.filePath else {
        throw Failure("It is not a file of yours. Its tags can be edited in the library alone")
      }
      guard !before.song.isPart else {
        throw Failure("The song is only a part of it, so it can be edited in the library alone")
      }
      guard before.ownsLocation else { throw Failure.nameIsTaken }

      let present = try tagger.read(path)
      guard SongIdentity.likeness(of: present, inPlaceOf: before.song, edits: before.edits) == .same
      else { throw Failure.nameIsTaken }
      guard present.tags.texts(of: Array(change.expected.keys)) == change.expected else {
        throw Self.retagged
      }

      let (file, unwrite) = try tagger.write(change.write, to: path)

      let expected = file.tags.texts(of: unwrite.fields)
      let inverse = FileChange(patch: before.unpatch, write: unwrite, expected: expected)
      return Written(file: file, patch: change.patch, inverse: inverse)
    } catch {
      throw Failure(error).about("Cannot write tags to \(before.song.location)")
    }
  }

  private func state(of patch: TagPatch, in database: Database) throws -> Stored {
    guard let song = try database.songs.song(patch.song) else {
      throw Failure("The library has no song \(patch.song)", kind: .notFound)
    }
    let owner = try database.songs.songs(at: song.location).first?.asset.id
    let unpatch = try database.tagEdits.inverse(of: patch, on: song)
    let edits = try database.tagEdits.edits(of: song.id)
    return Stored(song: song, edits: edits, unpatch: unpatch, ownsLocation: owner == song.asset.id)
  }

  /// A field that the listener has edited in the library meanwhile keeps that later value.
  private func record(_ written: [Written], editsAtStart: [SongID: TagEdits]) throws {
    try library.write { database in
      let patches = try written.map(\.patch).map { patch in
        let edits = try database.tagEdits.edits(of: patch.song)
        return patch.keeping { field in edits[field] == editsAtStart[patch.song]?[field] }
      }
      try database.songs.register(written.map(\.file))
      try database.tagEdits.apply(patches)
    }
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
