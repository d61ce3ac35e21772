import SegueCore
import SegueSystem

/// A small database beside the library, for an update that the library cannot take just now. So a
/// queue edit is safe on disk at once, however long another edit keeps the library's writer.
package struct StandbySession: Sendable {
  static let suffix: String = "-session"

  private static let tables: String = """
    CREATE TABLE queue_pages (id INTEGER PRIMARY KEY, entries BLOB NOT NULL);
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    """

  private let path: FilePath

  package init(beside library: Library) {
    path = library.path.appending(Self.suffix)
  }

  package func write(_ update: SessionUpdate) throws {
    try FileSystem.replace(path) { _, draft in
      let database = try Database(draft: draft)
      try database.transaction(writing: true) {
        try database.execute(Self.tables)
        try database.session.set(update.settings)
        if let queue = update.queue { _ = try database.session.save(queue, over: StoredPages()) }
      }
    }
  }

  /// What a crash has left. Nil if there is nothing.
  package func read() throws -> SessionUpdate? {
    guard FileSystem.exists(path) else { return nil }
    let session = try Database(path, access: .frozen).session
    return SessionUpdate(
      queue: try session.hasQueue() ? session.loadQueue().queue : nil,
      settings: try session.settings())
  }

  package func remove() {
    FileSystem.remove(path)
  }
}
