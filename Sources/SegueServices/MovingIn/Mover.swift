import SegueCore
import SegueMedia
import SegueSources
import SegueStore
import SegueSystem

/// Carries out `migrate`. It reads all of the other player's files before it changes anything, then
/// imports the folders, and then brings over the rest in one transaction.
struct Mover {
  /// Calls off an edit that would leave an empty step to undo.
  private struct NothingNew: Error {}

  /// How many of the songs that were not found are named, unless it is a dry run.
  private static let namedMisses: Int = 20

  let library: Library
  let folders: Folders
  let editor: Editor
  let finder: SongFinder
  let sources: SourceCommands

  func run(_ move: Move, console: Console) throws -> Reply {
    let earlyIndex = startIndexing()
    let belongings = try move.player.belongings(at: move.path, folders: folders)
    var report = MoveReport(player: move.player, isDryRun: move.isDryRun)
    report.leftBehind = belongings.leftBehind
    try findNewFolders(of: belongings, notingIn: &report)

    let isImporting = !move.isDryRun && !report.folders.isEmpty
    let undoingImport = isImporting ? try importFolders(report.folders, console: console) : []
    let index = isImporting ? startIndexing() : earlyIndex
    var matches = try match(belongings, among: index.wait(), for: report)
    report.matched = matches.counts
    report.unmatched = matches.unmatched.sorted()
    if let missed = report.unmatched.first, matches.counts.isEmpty, !report.isNews {
      throw Self.noSongFound(from: move.player, notEven: missed.text)
    }
    if !move.isDryRun { try matches.addStandIns(from: finder.looseSongs(console: Console())) }

    let origin = Origin(move.player, libraryID: belongings.libraryID)
    let plan = MovePlan(
      origin: origin, report: report, playlists: belongings.playlists, matches: matches)
    let reply = try carryOut(plan, alsoUndoing: undoingImport, reportingIn: &report)
    let details = report.details(namingUpTo: move.isDryRun ? .max : Self.namedMisses)
    if !console.wantsJSON { try console.write(details.map { "\($0)\n" }.joined()) }
    return reply.with(json: report)
  }

  private static func noSongFound(from player: OtherPlayer, notEven example: String) -> Failure {
    let advice = "Import the music, then run \"migrate \(player.rawValue)\""
    let cause = "None of the songs of \(player.name) is here, such as \(example)"
    return Failure("\(advice). \(cause)", kind: .notFound)
  }

  private func carryOut(
    _ plan: MovePlan, alsoUndoing earlier: [LibraryChange], reportingIn report: inout MoveReport
  ) throws -> Reply {
    if report.isDryRun {
      report = try library.read(plan.foreseen)
      return Reply(.movedIn(report))
    }
    do {
      return try editor.editLibrary(alsoUndoing: earlier) { database in
        let edit = try plan.edit(in: database)
        report = edit.report
        guard report.isNews else { throw NothingNew() }
        return (edit.change, .movedIn(report))
      }
    } catch is NothingNew {
      return Reply(.movedIn(report))
    }
  }
}

// MARK: - Folders

extension Mover {
  /// Within a source, what the listener has chosen to import stands.
  private func findNewFolders(of belongings: Belongings, notingIn report: inout MoveReport) throws {
    let all = belongings.folders.uniqued()
    let known = try library.read { try $0.sources.all() }
    for folder in all where !all.contains(where: { $0 != folder && $0.contains(folder) }) {
      guard let realPath = try? SourceCommands.realPath(of: folder) else {
        report.leftBehind.append("the folder \(folder), which cannot be read here")
        continue
      }
      let isKnown = known.contains { $0.path.contains(folder) || $0.realPath.contains(realPath) }
      if !isKnown { report.folders.append(folder) }
    }
  }

  /// Gives the changes that take it back. A new source may have taken over those inside it.
  private func importFolders(_ paths: [FilePath], console: Console) throws -> [LibraryChange] {
    let before = try library.read { try $0.sources.all().map($0.sources.snapshot) }
    var waiting = console
    waiting.waits = true
    _ = try sources.run(.add(paths), console: waiting)

    // Another shell may have added or removed other sources meanwhile.
    let after = try library.read { try $0.sources.all() }
    let added = after.filter { source in
      let isNew = !before.contains { $0.source.path == source.path }
      return isNew && paths.contains(where: source.path.contains)
    }
    let takenOver = before.filter { old in
      let isGone = !after.contains { $0.path == old.source.path }
      return isGone && added.contains { $0.realPath.contains(old.source.realPath) }
    }
    return added.map { .removeSource(at: $0.path) } + takenOver.map(LibraryChange.restoreSource)
  }
}

// MARK: - Songs

extension Mover {
  /// On another thread, so that the other player's files can be read meanwhile.
  private func startIndexing() -> Promise<MatchIndex> {
    let index = Promise<MatchIndex>()
    Thread.detach("song index") { [library] in
      let songs = Result { try library.read { try $0.songs.matchCandidates() } }
      index.resolve(songs.map(MatchIndex.init))
    }
    return index
  }

  private func match(_ belongings: Belongings, among index: MatchIndex, for report: MoveReport)
    throws -> MoveMatches
  {
    let sources = try library.read { try $0.sources.all() }
    let reader = SongReader(helper: MediaHelper(program: editor.helperProgram))
    var sheets: [FilePath: [FilePath]] = [:]
    let matcher = SongMatcher(among: index, musicFolders: belongings.folders) { sheet in
      // One that has gone or is damaged leaves its tracks to be found in other ways.
      if sheets[sheet] == nil { sheets[sheet] = (try? reader.files(ofSheet: sheet)) ?? [] }
      return sheets[sheet] ?? []
    }
    return MoveMatches(
      of: belongings, by: matcher, sources: sources, awaiting: report.isDryRun ? report.folders : []
    )
  }
}
