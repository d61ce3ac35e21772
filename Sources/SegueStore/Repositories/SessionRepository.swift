import SegueCore

/// The queue's pages as they are on disk. Holding a page keeps its identity from being given to another.
package struct StoredPages: Sendable {
  fileprivate var rows: [ObjectIdentifier: (id: Int, page: EntryList.Page)] = [:]

  package init() {}
}

/// Where the listener was: the queue, and small settings by name.
package struct SessionRepository {
  let database: Database
}

extension SessionRepository {
  package func settings() throws -> [String: String] {
    Dictionary(
      uniqueKeysWithValues: try database.all("SELECT name, value FROM settings") {
        ($0.text(), $0.text())
      })
  }

  package func set(_ settings: [String: String]) throws {
    for (name, value) in settings {
      try database.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)
    }
  }

  package func loadQueue() throws -> (queue: PlayQueue, pages: StoredPages) {
    var (stored, pages) = (StoredPages(), [Int: EntryList.Page]())
    try database.each("SELECT id, entries FROM queue_pages", []) { row in
      let id = row.int()
      let entries = row.bytes().withUnsafeBytes { raw in
        (0..<raw.count / 16).map {
          Entry(
            id: Int(littleEndian: raw.loadUnaligned(fromByteOffset: $0 * 16, as: Int.self)),
            song: Int(littleEndian: raw.loadUnaligned(fromByteOffset: $0 * 16 + 8, as: Int.self)))
        }
      }
      let page = EntryList.Page(entries)
      (pages[id], stored.rows[ObjectIdentifier(page)]) = (page, (id, page))
    }
    let settings = try settings()
    func list(_ name: String) -> EntryList {
      EntryList(
        pages: (settings[name] ?? "").split(separator: " ").compactMap {
          Int($0).flatMap { pages[$0] }
        })
    }
    let queue = PlayQueue(
      listed: list("queue.listed"),
      shuffled: settings["shuffle"] == "on" ? list("queue.shuffled") : nil,
      current: settings["queue.current"].flatMap { Int($0) },
      nextID: settings["queue.next"].flatMap { Int($0) } ?? 1)
    return (queue, stored)
  }

  /// Writes only the pages that `stored` lacks, and gives what is on disk now.
  package func save(_ queue: PlayQueue, over stored: StoredPages) throws -> StoredPages {
    var saved = StoredPages()
    let onDisk = Set(try database.ints("SELECT id FROM queue_pages"))
    func save(_ list: EntryList?) throws -> String {
      try (list?.pages ?? []).map { page in
        var id = stored.rows[ObjectIdentifier(page)]?.id ?? 0
        if !onDisk.contains(id) {
          let numbers = page.entries.flatMap { [$0.id.littleEndian, $0.song.littleEndian] }
          try database.run(
            "INSERT INTO queue_pages (entries) VALUES (?)", numbers.withUnsafeBytes { [UInt8]($0) })
          id = database.lastID
        }
        saved.rows[ObjectIdentifier(page)] = (id, page)
        return String(id)
      }.joined(separator: " ")
    }
    try set([
      "queue.listed": try save(queue.listed), "queue.shuffled": try save(queue.shuffled),
      "queue.next": String(queue.nextID),
      "queue.current": queue.current.map(String.init) ?? "",
      "shuffle": queue.isShuffled ? "on" : "off",
    ])
    for id in onDisk.subtracting(saved.rows.values.map(\.id)) {
      try database.run("DELETE FROM queue_pages WHERE id = ?", id)
    }
    return saved
  }
}
