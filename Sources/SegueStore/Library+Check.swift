import SegueCore

extension Library {
  /// Each full-text index, and the rows that it should hold.
  private static let indexedRows: KeyValuePairs<String, String> = [
    "song_index": "songs s WHERE \(SongSQL.isInLibrary)",
    "file_index": "files",
    "artist_index": "artists",
    "album_index": "albums",
  ]

  /// What is wrong inside the database and its search indexes, if anything.
  package func problems() throws -> [String] {
    let findings: [String] = try read { try $0.column("PRAGMA quick_check") }
    var problems = findings.filter { $0 != "ok" }
    // FTS5 checks an index only in a transaction that writes.
    guard !isReadOnly else { return problems }
    for (index, rows) in Self.indexedRows {
      let isWhole = try write(durable: false) { try $0.index(index, holdsExactly: rows) }
      if !isWhole { problems.append("\(index) does not match its rows") }
    }
    return problems
  }
}

extension Database {
  enum Check: String {
    /// That every page is in order.
    case quickCheck = "quick_check"
    /// That, and that every index agrees with its table.
    case integrityCheck = "integrity_check"
  }

  func passes(_ check: Check) throws -> Bool {
    try value("PRAGMA \(check.rawValue)(1)") == "ok"
  }

  fileprivate func index(_ index: String, holdsExactly rows: String) throws -> Bool {
    try run("INSERT INTO \(index)(\(index)) VALUES ('integrity-check')")
    let expected: [Int] = try column("SELECT id FROM \(rows) ORDER BY 1")
    guard index == "file_index" else {
      return try column("SELECT id FROM \(index)_docsize ORDER BY 1") == expected
    }
    // This one has no list of its rows, and keeps the words of files that have gone.
    try execute(
      """
      CREATE VIRTUAL TABLE IF NOT EXISTS temp.file_words
      USING fts5vocab (main, file_index, instance)
      """)
    var found: Set<Int> = []
    try forEachRow("SELECT doc FROM file_words") { found.insert($0.only()) }
    return found.isSuperset(of: expected)
  }
}
