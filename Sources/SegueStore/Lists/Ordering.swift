import SegueCore

/// What follows ORDER BY, for each list and sort order.
enum Ordering {
  /// For the `songs s` of one album.
  static let ofTracks: String =
    "coalesce(s.disc, 1), s.track NULLS LAST, s.file_order, \(SongSQL.location), s.span_start"

  /// For what a search asks for.
  static func ofSongs(foundBy query: SearchQuery) -> String {
    switch query.sorting {
    case .by(let order): ofSongs(order)
    case .random: "random()"
    case nil: ofSongs(.artist)
    }
  }

  /// For `songs s` with their `albums a`. Nil is the order of an artist's work.
  static func ofSongs(_ order: SortOrder?) -> String {
    let albums = "a.name_order NULLS LAST, a.id, \(ofTracks)"
    return switch order {
    case nil: "a.year NULLS LAST, \(albums)"
    case .title: "s.title_order, s.duration, s.id"
    case .artist: "s.artist_order NULLS LAST, a.year, \(albums)"
    case .album: albums
    case .year: "s.year NULLS LAST, \(albums)"
    case .added: "s.added DESC, \(albums)"
    case .length: "s.duration DESC"
    case .plays: "s.plays DESC, s.played DESC, s.title_order"
    case .played: "s.played DESC, s.title_order"
    case .rating: "s.rating DESC, \(albums)"
    }
  }

  /// For `albums a`.
  static func ofAlbums(_ order: SortOrder?) -> String {
    if order == .artist { return "artist_order NULLS LAST, year, name_order" }
    if order == .year { return "year NULLS LAST, artist_order, name_order" }
    let songs = "songs s WHERE album_id = a.id"
    return bySum(over: songs, for: order) ?? "name_order, artist_order, year"
  }

  /// For `artists r`.
  static func ofArtists(_ order: SortOrder?) -> String {
    let songs = "credits JOIN songs s ON s.id = song_id WHERE artist_id = r.id"
    return bySum(over: songs, for: order) ?? "name_order, name"
  }

  /// Nil for an order that is not by something that songs add up to.
  private static func bySum(over songs: String, for order: SortOrder?) -> String? {
    let sum: String
    switch order {
    case .added: sum = "max(added)"
    case .length: sum = "sum(duration)"
    case .plays: sum = "sum(plays)"
    case .played: sum = "max(played)"
    case .rating: sum = "avg(rating)"
    case nil, .title, .artist, .album, .year: return nil
    }
    return "(SELECT \(sum) FROM \(songs)) DESC, name_order"
  }
}
