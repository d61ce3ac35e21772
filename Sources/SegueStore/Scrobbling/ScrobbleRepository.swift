import SegueCore

/// The one account that listens are sent to. Those that wait are simply the history's latest plays.
package struct ScrobbleRepository {
  let database: Database

  /// Nil while scrobbling is off.
  package func account() throws -> ScrobbleAccount? {
    let accounts = try database.rows("SELECT * FROM scrobbling") { row in
      var account = ScrobbleAccount(at: try ListenService(typed: row["address"]))
      account.lastListen = row["last_listen"]
      account.sent = row["sent"]
      account.refused = row["refused"]
      account.problem = row["problem"]
      return account
    }
    return accounts.first
  }

  package func set(_ account: ScrobbleAccount?) throws {
    try database.run("DELETE FROM scrobbling")
    guard let account else { return }
    try database.run(
      "INSERT INTO scrobbling VALUES (?, ?, ?, ?, ?)",
      account.service.address.redacted, account.lastListen, account.sent, account.refused,
      account.problem)
  }

  /// An account that nothing is sent to which was heard before now.
  package func newAccount(at service: ListenService) throws -> ScrobbleAccount {
    var account = ScrobbleAccount(at: service)
    account.lastListen = EntryID(rawValue: try database.highestID(everIn: "listens"))
    return account
  }

  /// The oldest first. A play that is not to be sent has no scrobble.
  package func waiting(for account: ScrobbleAccount, limit: Int? = nil) throws
    -> [(id: EntryID, scrobble: Scrobble?)]
  {
    let sql = "SELECT id, song_id, at FROM listens WHERE id > ? AND ending = ? ORDER BY id LIMIT ?"
    let played = Listen.Ending.played.rawValue
    return try database.rows(sql, account.lastListen, played, RowLimit(limit)) { row in
      let song = try database.songs.song(row["song_id"])
      return (row["id"], song.flatMap { Scrobble(of: $0, date: row["at"]) })
    }
  }
}
