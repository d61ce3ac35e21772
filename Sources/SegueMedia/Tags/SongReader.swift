import SegueCore
import SegueSystem

/// Reads files for the library. Each is opened once.
package struct SongReader: Sendable {
  /// A file to read. A `stamp` says that the caller has just seen a regular file there.
  package typealias Entry = (path: FilePath, stamp: FileStamp?)

  /// Files of one folder. They are understood together, as a code page is told best from much text.
  package struct Group: Sendable {
    let entries: [Entry]
    let sheets: NearbySheets

    package init(_ entries: [Entry], near sheets: NearbySheets) {
      self.entries = entries
      self.sheets = sheets
    }
  }

  /// A result for each file of a group, in its order.
  package typealias Results = [Result<SongFile, Failure>]

  private let helper: MediaHelper
  private let givesWay: Bool

  /// One that `givesWay` rests while the song that is playing waits for its bytes.
  package init(helper: MediaHelper, givesWay: Bool = false) {
    self.helper = helper
    self.givesWay = givesWay
  }

  package func read(_ path: FilePath) throws -> SongFile {
    var finder = SheetFinder()
    let sheets = finder.sheets(near: path.parent)
    return try Self.understand([skim((path: path, stamp: nil)).result], near: sheets)[0].get()
  }

  package func read(_ group: Group) throws -> Results {
    let results = Monitor(Results())
    try read(
      groupCount: 1,
      group: { _ in group },
      eachFile: { _ in },
      finish: { _, read in results.withLock { $0 = read } })
    return results.current
  }

  /// Reads many files, as many at once as their file system rewards. The closures are called on
  /// any thread, and end the reading by throwing: `group` for each number in turn, `eachFile`
  /// before a file is opened, and `finish` when a group has been read.
  package func read(
    groupCount: Int,
    group: @escaping @Sendable (_ number: Int) -> Group,
    eachFile: @escaping @Sendable (FilePath) throws -> Void,
    finish: @escaping @Sendable (_ number: Int, Results) throws -> Void
  ) throws {
    let backlog = Monitor(SkimBacklog(groupCount: groupCount, group: group))
    let crew = Crew("import") {
      guard let share = backlog.withLock({ $0.takeShare() }) else { return nil }
      var skims: [Result<Skim, Failure>] = []
      var totalSeconds: Double = 0
      for entry in share.entries {
        try eachFile(entry.path)
        let (result, seconds) = skim(entry)
        skims.append(result)
        totalSeconds += seconds
      }
      let seconds = totalSeconds / Double(skims.count)
      if let done = backlog.withLock({ $0.complete(share, with: skims, seconds: seconds) }) {
        try finish(share.groupNumber, Self.understand(done.skims, near: done.sheets))
      }
      return seconds
    }
    try crew.finish()
  }

  /// `seconds` is how long the file system took for a request.
  func skim(_ entry: Entry) -> (result: Result<Skim, Failure>, seconds: Double) {
    var source: ExcerptSource?
    do {
      let opened = try ExcerptSource(entry.path, stamp: entry.stamp)
      opened.givesWay = givesWay
      source = opened
      let skim = try Skim(of: opened, at: entry.path, helper: helper)
      return (.success(skim), opened.slowestRequestSeconds)
    } catch {
      return (.failure(Failure(error)), source?.slowestRequestSeconds ?? 0)
    }
  }

  private static func understand(_ skims: [Result<Skim, Failure>], near sheets: NearbySheets)
    -> Results
  {
    let rawTags = skims.map { result in
      guard case .success(let skim) = result else { return RawTags() }
      return skim.tags
    }
    let divider = Divider(sheets)
    return zip(skims, TagRepair.repaired(rawTags)).map { result, repaired in
      result.map { skim in
        var file = skim.file
        file.tags = repaired.tags(of: file.path)
        file.audio.loudness = repaired.loudness
        let sheet = repaired.firstText(of: .extra(.cueSheet))
        divider.divide(&file, text: sheet, block: skim.sheetBlock)
        return file
      }
    }
  }
}
