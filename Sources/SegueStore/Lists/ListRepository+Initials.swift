import SegueCore

extension ListRepository {
  /// The library's rows that may be in a list, and whose sorted name has an initial. Rows that come
  /// with their listing are not among them.
  package func rows(withInitial initial: Initial, in query: ListQuery) throws -> Set<RowID> {
    func rows(of table: String, by column: String, as row: (ResultRow) -> RowID) throws -> [RowID] {
      let sql = "SELECT id FROM \(table) WHERE \(column) >= ? AND \(column) < ?"
      return try database.rows(sql, initial.firstKey, initial.keyBeyond, read: row)
    }
    let isByArtist = query.order == .artist

    if query.scope == .artists {
      return Set(try rows(of: "artists", by: "name_order") { .artist($0["id"]) })
    }
    if query.scope == .composers {
      return Set(try rows(of: "composers", by: "name_order") { .composer($0["id"]) })
    }
    if query.scope == .albums {
      let column = isByArtist ? "artist_order" : "name_order"
      return Set(try rows(of: "albums", by: column) { .album($0["id"]) })
    }
    if query.order == .album {
      let table = "(SELECT s.id, name_order FROM \(SongSQL.withAlbums))"
      return Set(try rows(of: table, by: "name_order") { .song($0["id"]) })
    }
    let column = isByArtist || query.isOfGenreInOwnOrder ? "artist_order" : "title_order"
    return Set(try rows(of: "songs", by: column) { .song($0["id"]) })
  }
}

extension ListQuery {
  fileprivate var isOfGenreInOwnOrder: Bool {
    if case .genre = scope { order == nil } else { false }
  }
}
