import SegueCore

/// Radio stations, which are songs of a membership of their own.
package struct StationRepository {
  /// A broadcast that has only been played is one for as long as it is a favourite.
  private static let isStation: String = """
    (s.membership = \(Song.Membership.station.rawValue)
      OR s.membership = \(Song.Membership.outside.rawValue) AND favourite AND duration IS NULL
        AND CAST(\(SongSQL.location) AS TEXT) LIKE 'http%')
    """

  let database: Database

  /// By name, the favourites first.
  func listing(onlyFavourites: Bool = false) throws -> Listing {
    let filter = SongFilter("\(Self.isStation) AND favourite >= ?", onlyFavourites)
    let found = try database.lists.songs(filter, orderedBy: "favourite DESC, title_order, s.id")
    return Listing(.rows(found.rows))
  }

  package func all() throws -> [Song] {
    try listing().rows.compactMap(\.songID).compactMap(database.songs.song)
  }

  /// Case does not count. A playlist may have given one name to several.
  package func stations(named name: String) throws -> [Song] {
    let wanted = name.tidied?.lowercased()
    return try all().filter { $0.title.lowercased() == wanted || $0.location.redacted == name }
  }

  /// It is an error unless just one station has that name or URL.
  package func chosen(named name: String) throws -> Song {
    let found = try stations(named: name)
    guard found.count < 2 else {
      let cause = "\(found.count) stations are called \"\(found[0].title)\""
      throw Failure("\(cause). Name one by its URL, as \"segue list stations\" shows it")
    }
    if let station = found.first { return station }
    let hint = Wording.suggestion(for: name, among: try all().map(\.title))
    throw Failure("There is no station \"\(name.withoutControls)\".\(hint)", kind: .notFound)
  }
}
