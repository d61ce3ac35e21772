import SegueCore

/// When and how all of a server's songs were last listed.
package struct ServerListing: Equatable, Sendable {
  /// In seconds since 1970.
  package var date: Int
  /// When they had last changed by the server's own clock, if it tells.
  package var timeOfChange: Int?
  package var entryCount: Int = 0
  /// The search that finds them all. Nil where they are listed album by album.
  package var query: String?

  package init(date: Int, timeOfChange: Int?) {
    self.date = date
    self.timeOfChange = timeOfChange
  }
}

/// The accounts on servers.
package struct ServerRepository {
  let database: Database

  package func server(at root: FilePath) throws -> Server? {
    try database.rows("SELECT * FROM servers WHERE root = ?", root, read: Server.init).first
  }

  /// Gives its source, which is made if it is new.
  package func add(_ server: Server) throws -> Source {
    let sql = """
      INSERT INTO servers (root, address, user, login_method, is_open_subsonic, uses_downloads)
      VALUES (?1, ?2, ?3, ?4, ?5, ?6)
      ON CONFLICT (root) DO UPDATE SET address = ?2, login_method = ?4, is_open_subsonic = ?5,
        uses_downloads = ?6, listed = NULL
      """
    try database.run(
      sql, server.root, server.address.redacted, server.user, server.loginMethod.rawValue,
      server.isOpenSubsonic, server.usesDownloads)
    return try database.sources.adopt(serverAt: server.root, address: server.address.redacted)
  }

  func move(from old: FilePath, to root: FilePath, address: String) throws {
    if root != old, try server(at: root) != nil {
      throw Failure("\(root) has been a source of its own. \"segue server add\" brings it back")
    }
    try database.run(
      "UPDATE servers SET root = ?, address = ?, listed = NULL WHERE root = ?", root, address, old)
  }

  package func listing(of id: ServerID) throws -> ServerListing? {
    let sql = "SELECT * FROM servers WHERE id = ? AND listed NOT NULL"
    let found = try database.rows(sql, id) { row in
      var listing = ServerListing(date: row["listed"], timeOfChange: row["changed"])
      listing.entryCount = row["entries"]
      listing.query = row["query"]
      return listing
    }
    return found.first
  }

  package func setListing(_ listing: ServerListing, of id: ServerID) throws {
    try database.run(
      "UPDATE servers SET listed = ?, changed = ?, entries = ?, query = ? WHERE id = ?",
      listing.date, listing.timeOfChange, listing.entryCount, listing.query, id)
  }

  /// Has the next sync list all its songs.
  package func forgetListing(at root: FilePath) throws {
    try database.run("UPDATE servers SET listed = NULL WHERE root = ?", root)
  }

  func file(of song: SongID) throws -> ServerFile? {
    let sql = """
      SELECT * FROM server_songs CROSS JOIN servers ON servers.id = server_id
      WHERE song_id = ? AND id_there NOT NULL
      """
    let found = try database.rows(sql, song) { row in
      ServerFile(server: try Server(row), id: row["id_there"], cover: row["cover"])
    }
    return found.first
  }
}

extension Server {
  fileprivate init(_ row: ResultRow) throws {
    guard let address = WebAddress(row["address"] as String),
      let method = LoginMethod(rawValue: row["login_method"])
    else { throw Failure("Only a newer Segue can reach \(row["root"] as FilePath)") }
    self.init(address: address, user: row["user"])
    id = row["id"]
    loginMethod = method
    isOpenSubsonic = row["is_open_subsonic"]
    usesDownloads = row["uses_downloads"]
  }
}
