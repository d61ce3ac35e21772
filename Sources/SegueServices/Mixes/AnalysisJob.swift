import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// Does all the analysis that has been ordered and is due, in one helper process.
final class AnalysisJob: Job {
  struct Report: Sendable {
    var counts: AnalysisCounts = AnalysisCounts()
    /// The first few.
    var failures: [Failure] = []
  }

  private typealias Due = AnalysisRepository.Due

  private struct State {
    var hasStarted: Bool = false
    var report: Report = Report()
    /// Their other songs wait for the next job.
    var hungSources: Set<SourceID?> = []
  }

  /// A crash loses no more work than that on this many songs.
  private static let songsSavedTogether: Int = 25
  /// Measuring an album holds a third of a megabyte for each song. A larger one is measured
  /// song by song.
  private static let mostAlbumSongs: Int = 100
  private static let failuresKept: Int = 20
  private static let importPollSeconds: Double = 0.25

  let lane: Lane = .analysis
  let result: Promise<Report> = Promise()

  private let library: Library
  private let folders: Folders
  private let helperProgram: FilePath?
  private let jobs: JobRunner
  private let notices: Notices
  private let onEnd: @Sendable (AnalysisJob) -> Void
  private let state: Monitor<State> = Monitor(State())

  init(
    library: Library, folders: Folders, helperProgram: FilePath?, jobs: JobRunner, notices: Notices,
    onEnd: @escaping @Sendable (AnalysisJob) -> Void
  ) {
    self.library = library
    self.folders = folders
    self.helperProgram = helperProgram
    self.jobs = jobs
    self.notices = notices
    self.onEnd = onEnd
  }

  /// Until then, it will see every order and every new song.
  var hasStarted: Bool { state.current.hasStarted }

  func run(_ control: JobControl) throws {
    try giveWay(control)
    let lock = try control.waitForLock(on: folders.data / ".analysis")
    defer { withExtendedLifetime(lock) {} }
    state.withLock { $0.hasStarted = true }

    let helper = MediaHelper(program: helperProgram)
    for kind in try library.read({ try $0.analyses.orderedKinds() }) {
      let due = try due(for: kind)
      guard !due.isEmpty else { continue }
      defer { library.releaseMemory() }
      switch kind {
      case .sound: try describe(due, with: helper, control: control)
      case .loudness: try measure(due, with: helper, control: control)
      }
    }
  }

  func end(_ ending: JobEnding) {
    switch ending {
    case .finished, .stalled: result.resolve(.success(state.current.report))
    case .cancelled: result.resolve(.failure(Failure.cancelled))
    case .failed(let failure): result.resolve(.failure(failure.about("Analysis has stopped")))
    }
    onEnd(self)
  }

  private func due(for kind: AnalysisKind) throws -> [Due] {
    let distant = try DistantPlace.waiting(for: kind, in: library)
    let waiting = distant.map(\.songs).reduce(0, +)
    state.withLock { $0.report.counts.waiting = max($0.report.counts.waiting, waiting) }
    return try library.read { try $0.analyses.due(for: kind, outside: distant.map(\.path)) }
  }

  /// Waits while an import runs, or the song that is playing is kept waiting for its file.
  private func giveWay(_ control: JobControl) throws {
    while try jobs.isScanning() {
      try control.advance()
      Clock.sleep(Self.importPollSeconds)
    }
    RightOfWay.giveWay()
  }
}

// MARK: - The two kinds

extension AnalysisJob {
  private func describe(_ all: [Due], with helper: MediaHelper, control: JobControl) throws {
    try control.begin(.analysing, total: all.count)
    for batch in all.chunks(of: Self.songsSavedTogether) {
      var described: [(due: Due, description: SoundDescription)] = []
      for due in batch {
        if let song = try library.read({ try $0.songs.song(due.song) }) {
          let answer = try ask(about: [song], control: control) {
            try helper.describe($0[0], for: control)
          }
          switch answer {
          case .success(let description): described.append((due, description))
          case .failure(let failure): try passOver(due, of: song, in: .sound, because: failure)
          case nil: break
          }
        }
        try control.advance(by: 1)
      }
      try library.write(durable: false) { try $0.analyses.save(described) }
      state.withLock { $0.report.counts.described += described.count }
    }
  }

  private func measure(_ all: [Due], with helper: MediaHelper, control: JobControl) throws {
    try control.begin(.measuring, total: all.count)
    var rest = all[...]
    while let first = rest.first {
      let mates = first.album == nil ? [first] : Array(rest.prefix { $0.album == first.album })
      rest = rest.dropFirst(mates.count)
      let album = try first.album.map(availableSongs) ?? []
      if (1...Self.mostAlbumSongs).contains(album.count) {
        try measure(mates, among: album, with: helper, control: control)
        continue
      }
      for due in mates {
        let alone = try library.read { try $0.songs.song(due.song) }
        try measure([due], among: alone.map { [$0] } ?? [], with: helper, control: control)
      }
    }
  }

  /// The album's other songs have tags or results, but its gain depends on them too.
  private func measure(
    _ due: [Due], among album: [Song], with helper: MediaHelper, control: JobControl
  ) throws {
    let answer = try ask(about: album, control: control) {
      try helper.measureLoudness(ofAlbum: $0, for: control)
    }
    for (index, song) in album.enumerated() {
      guard let due = due.first(where: { $0.song == song.id }) else { continue }
      switch answer?.flatMap({ $0[index] }) {
      case .success(let loudness):
        try library.write(durable: false) { try $0.analyses.save(loudness, of: due) }
        state.withLock { $0.report.counts.measured += 1 }
      case .failure(let failure):
        try passOver(due, of: song, in: .loudness, because: failure)
      case nil:
        break
      }
    }
    notices.post(.libraryChanged(.loudness))
    try control.advance(by: due.count)
  }

  private func availableSongs(of album: AlbumID) throws -> [Song] {
    try library.read { database in
      try database.lists.songs(of: .album(album)).compactMap(database.songs.song)
        .filter(\.isAvailable)
    }
  }
}

// MARK: - Asking the helper

extension AnalysisJob {
  /// Nil if the songs cannot be asked about just now. It throws only if the job is to end.
  private func ask<Answer>(
    about songs: [Song], control: JobControl, _ question: ([SongSound]) throws -> Answer
  ) throws -> Result<Answer, Failure>? {
    let sounds = songs.compactMap(sound)
    guard let first = songs.first, first.isAvailable, sounds.count == songs.count else {
      return nil
    }
    guard !state.current.hungSources.contains(first.asset.source) else { return nil }
    try giveWay(control)
    try control.advance(at: first.location.filePath)

    let started = Clock.now
    do {
      return .success(try question(sounds))
    } catch {
      let failure = Failure(error)
      if failure.kind == .cancelled { throw failure }
      let hasHung = Clock.now - started >= Limits.hungReadSeconds
      if hasHung { state.withLock { _ = $0.hungSources.insert(first.asset.source) } }
      return .failure(failure)
    }
  }

  /// An offline copy is nearer than its original.
  private func sound(of song: Song) -> SongSound? {
    let copy = song.offlineCopy(in: folders.offlineCopies)
    guard let path = copy ?? song.location.filePath else { return nil }
    return SongSound(path: path, span: song.span, duration: song.audio.duration)
  }

  /// A file that could not be reached stays due, since that may pass.
  private func passOver(_ due: Due, of song: Song, in kind: AnalysisKind, because failure: Failure)
    throws
  {
    let named = failure.about("Cannot analyse \(song.location)")
    Log.write(named.message)
    state.withLock { state in
      guard !state.report.failures.contains(named) else { return }
      state.report.counts.failed += 1
      if state.report.failures.count < Self.failuresKept { state.report.failures.append(named) }
    }
    let isOutOfReach: Bool = [.notFound, .unreadable, .notResponding].contains(failure.kind)
    guard !isOutOfReach else { return }
    try library.write(durable: false) { try $0.analyses.note(failure.message, of: due, in: kind) }
  }
}
