import SegueCore
import SegueSystem

/// The automatic copies of a library, and the way back from a damaged one. Nothing here overwrites a library.
package struct Backups {
  private let library: FilePath
  private var folder: FilePath { library.parent / "backups" }
  /// The backup that was latest when damage was found. It is kept out of the rotation until it is used.
  private var offered: FilePath { folder / "before-damage.sqlite" }

  package init(library: FilePath) { self.library = library }

  /// The backup that `restore` would take, and when it was made.
  package var latest: (path: FilePath, date: Int)? { dated(offered) ?? daily.last.flatMap(dated) }

  /// Keeps one backup a day, and the last three of them.
  package func makeIfDue() throws {
    if let last = daily.last.flatMap(dated), Clock.date - last.date < 86400 { return }
    let database = try Database(library)
    guard try database.ints("SELECT EXISTS (SELECT 1 FROM songs)") == [1] else { return }
    try make(of: database, named: "daily-" + Clock.text(Clock.date, format: "%F"))
    for old in daily.dropLast(3) { FileSystem.remove(old) }
  }

  /// Sets the library aside and puts the latest backup, or with `fresh` nothing, in its place.
  package func restore(fresh: Bool) throws -> String {
    guard let backup = fresh ? nil : latest else {
      guard fresh else {
        throw Failure(
          "There is no backup in \(folder). \"segue restore --fresh\" starts an empty library.")
      }
      return "Started an empty library."
        + (try setAside(as: "replaced").map { " The old one is \($0)" } ?? "")
    }
    let original = try File.regular(backup.path)
    var aside: FilePath?
    try FileSystem.replace(library) { copy, _ in
      try original.forEachPiece { try copy.write($0, at: $1) }
      aside = try setAside(as: "replaced")
    }
    if backup.path == offered {
      try FileSystem.rename(
        offered, to: folder / FilePath("daily-\(Clock.text(backup.date, format: "%F")).sqlite"))
    }
    return "Restored the backup of \(Clock.text(backup.date, format: "%F %R"))."
      + (aside.map { " The library before it is \($0)" } ?? "")
  }

  func make(of database: Database, named name: String) throws {
    try FileSystem.makeFolders(folder)
    try FileSystem.replace(folder / FilePath(name + ".sqlite")) { _, draft in
      try database.run("VACUUM INTO ?", Text(draft.bytes))
    }
  }

  /// Gives the failure that tells the listener what was done and what they can do.
  func setAsideDamaged() throws -> Failure {
    let aside = try setAside(as: "damaged") ?? library
    if let last = daily.last, !FileSystem.exists(offered) {
      try FileSystem.rename(last, to: offered)
    }
    let offer = latest.map {
      "\"segue restore\" brings back the backup of \(Clock.text($0.date, format: "%F %R"))."
    }
    return Failure(
      "The library was damaged and has been set aside as \(aside). "
        + (offer ?? "There is no backup, so the next start makes a new one."),
      kind: .damagedLibrary)
  }

  private func setAside(as reason: String) throws -> FilePath? {
    guard FileSystem.exists(library) else { return nil }
    var aside = library.appending(".\(reason)-\(Clock.text(Clock.date, format: "%F-%H%M%S"))")
    while FileSystem.exists(aside) { aside = aside.appending("+") }
    for suffix in ["-wal", "-shm", ""] where FileSystem.exists(library.appending(suffix)) {
      try FileSystem.rename(library.appending(suffix), to: aside.appending(suffix))
    }
    return aside
  }

  private var daily: [FilePath] {
    let names = ((try? FileSystem.children(of: folder)) ?? []).map(\.name)
    return names.filter { $0.text.hasPrefix("daily-") && $0.fileExtension == "sqlite" }.map {
      folder / $0
    }
  }

  private func dated(_ path: FilePath) -> (path: FilePath, date: Int)? {
    (try? FileSystem.status(path)).map { (path, $0.stamp.modified / 1_000_000_000) }
  }
}
