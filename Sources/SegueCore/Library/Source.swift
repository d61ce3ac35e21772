/// A folder, or a single file, that the library draws on.
package struct Source: Equatable, Sendable, JSONConvertible {
  package var id: Int
  /// As the listener named it.
  package var path: FilePath
  /// With links resolved, to tell when two sources overlap.
  package var realPath: FilePath
  /// Why it cannot be reached, while it cannot.
  package var problem: String?
  package var lastSync: Int?
  /// Whether a scan of it was started and has not finished.
  package var isUnfinished: Bool = false
  package var songs: Int = 0
  package var missing: Int = 0
  package var skipped: Int = 0
  /// All the audio files seen in it, imported or not.
  package var files: Int = 0

  package init(id: Int, path: FilePath, realPath: FilePath) {
    self.id = id
    self.path = path
    self.realPath = realPath
  }

  package var isOffline: Bool { problem != nil }
  package var state: String { isOffline ? "offline" : isUnfinished ? "unfinished" : "online" }

  package var json: JSON {
    JSON([
      "id": id, "path": path, "state": state, "problem": problem, "songs": songs,
      "missing": missing,
      "skipped": skipped, "files": files, "last_sync": lastSync,
    ])
  }
}

/// A folder or file in a source, known by its path alone.
package struct SourceItem: Equatable, Sendable {
  package var path: FilePath
  package var isFolder: Bool
  /// How many audio files it is or holds, and how many of them are in the library.
  package var files: Int = 1
  package var imported: Int = 0
  /// Why it could not be imported.
  package var reason: String?

  package init(path: FilePath, isFolder: Bool) {
    self.path = path
    self.isFolder = isFolder
  }
}

/// What a scan did.
package struct ImportCounts: Equatable, Sendable, JSONConvertible {
  package var added: Int = 0
  package var updated: Int = 0
  package var unchanged: Int = 0
  package var missing: Int = 0
  package var skipped: Int = 0

  package init() {}

  package static func += (total: inout ImportCounts, more: ImportCounts) {
    total.added += more.added
    total.updated += more.updated
    total.unchanged += more.unchanged
    total.missing += more.missing
    total.skipped += more.skipped
  }

  package var json: JSON {
    JSON([
      "added": added, "updated": updated, "unchanged": unchanged, "missing": missing,
      "skipped": skipped,
    ])
  }

  package var summary: String {
    let others = [
      (updated, "updated"), (unchanged, "unchanged"), (missing, "missing"), (skipped, "skipped"),
    ]
    let parts = others.filter { $0.0 > 0 }.map { "\(Wording.number($0)) \($1)" }
    return (["Added \(Wording.count(added, "song"))"] + parts).joined(separator: ", ")
  }
}

/// How far a piece of background work has come.
package struct Progress: Equatable, Sendable {
  package enum Work: String, Sendable {
    case scanning = "Scanning"
    case importing = "Importing"
    case copying = "Copying"
  }

  package var work: Work
  package var done: Int = 0
  /// Zero while it is not known.
  package var total: Int = 0
  package var perSecond: Double = 0
  package var current: FilePath = ""

  package init(_ work: Work) { self.work = work }

  package var fraction: Double { total > 0 ? min(1, Double(done) / Double(total)) : 0 }

  package var headline: String {
    "\(work.rawValue) \(Wording.number(done))"
      + (total > 0 ? " / \(Wording.number(total))" : " files")
  }

  package var pace: String {
    guard perSecond > 0, total > 0 else { return "" }
    let left = Wording.span(Double(max(0, total - done)) / perSecond)
    let rate = perSecond < 10 ? Wording.decimal(perSecond) : Wording.number(Int(perSecond))
    return "\(rate) files/s, \(left) left"
  }
}
