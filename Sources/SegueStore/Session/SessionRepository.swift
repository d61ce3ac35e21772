import SegueCore

/// The queue's pages as they are on disk.
package struct StoredPages: Sendable {
  fileprivate struct Stored {
    let row: Int
    /// Holding it keeps its identity from being given to another page.
    let page: EntryList.Page
  }

  fileprivate var byIdentity: [ObjectIdentifier: Stored] = [:]

  package init() {}

  fileprivate mutating func note(_ page: EntryList.Page, inRow row: Int) {
    byIdentity[ObjectIdentifier(page)] = Stored(row: row, page: page)
  }
}

/// Where the listener was: the queue, and small settings by name.
package struct SessionRepository {
  /// The settings that describe the queue. An order is the rows of its pages, between spaces.
  private enum Key {
    static let listedOrder: String = "queue.listed"
    static let shuffledOrder: String = "queue.shuffled"
    static let currentEntry: String = "queue.current"
    static let nextEntry: String = "queue.next"
    static let shuffle: String = "shuffle"
    static let isShuffledByAlbum: String = "shuffle.albums"
    static let picks: String = "queue.picks"
  }

  let database: Database

  package func settings() throws -> [String: String] {
    var settings: [String: String] = [:]
    try database.forEachRow("SELECT name, value FROM settings") { row in
      settings[row["name"]] = row["value"] as String
    }
    return settings
  }

  package func set(_ settings: [String: String]) throws {
    for (name, value) in settings {
      try database.run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)
    }
  }

  func hasQueue() throws -> Bool {
    try settings()[Key.listedOrder] != nil
  }

  package func loadQueue() throws -> (queue: PlayQueue, pages: StoredPages) {
    var stored = StoredPages()
    var pagesByRow: [Int: EntryList.Page] = [:]
    try database.forEachRow("SELECT id, entries FROM queue_pages") { row in
      let page = EntryList.Page(stored: row["entries"])
      pagesByRow[row["id"]] = page
      stored.note(page, inRow: row["id"])
    }

    let settings = try settings()
    func order(_ key: String) -> EntryList {
      let rows = settings[key, default: ""].split(separator: " ").compactMap { Int($0) }
      return EntryList(pages: rows.compactMap { pagesByRow[$0] })
    }
    func entry(_ key: String) -> EntryID? {
      Int(settings[key, default: ""]).map(EntryID.init(rawValue:))
    }
    let queue = PlayQueue(
      listed: order(Key.listedOrder),
      shuffled: settings[Key.shuffle] == "on" ? order(Key.shuffledOrder) : nil,
      current: entry(Key.currentEntry),
      nextID: entry(Key.nextEntry) ?? EntryID(rawValue: 1),
      picks: [EntryID: Pick](stored: settings[Key.picks, default: ""]),
      isShuffledByAlbum: settings[Key.isShuffledByAlbum] == "on")
    return (queue, stored)
  }

  /// Writes only the pages that `stored` lacks, and gives what is on disk now.
  package func save(_ queue: PlayQueue, over stored: StoredPages) throws -> StoredPages {
    let rowsOnDisk: Set<Int> = Set(try database.column("SELECT id FROM queue_pages"))
    var saved = StoredPages()
    func save(_ order: EntryList?) throws -> String {
      var rows: [String] = []
      for page in order?.pages ?? [] {
        let known = stored.byIdentity[ObjectIdentifier(page)]?.row
        let row = try known.flatMap { rowsOnDisk.contains($0) ? $0 : nil } ?? insert(page)
        saved.note(page, inRow: row)
        rows.append(String(row))
      }
      return rows.joined(separator: " ")
    }

    try set([
      Key.listedOrder: try save(queue.listed),
      Key.shuffledOrder: try save(queue.shuffled),
      Key.nextEntry: String(queue.nextID.rawValue),
      Key.currentEntry: queue.current.map { String($0.rawValue) } ?? "",
      Key.shuffle: queue.isShuffled ? "on" : "off",
      Key.isShuffledByAlbum: queue.shuffleMode == .albums ? "on" : "off",
      Key.picks: queue.picks.stored,
    ])
    for row in rowsOnDisk.subtracting(saved.byIdentity.values.map(\.row)) {
      try database.run("DELETE FROM queue_pages WHERE id = ?", row)
    }
    return saved
  }

  private func insert(_ page: EntryList.Page) throws -> Int {
    try database.run("INSERT INTO queue_pages (entries) VALUES (?)", page.stored)
    return database.lastID
  }
}
