import SegueCore

/// Pieces of SQL about the table `songs`, which they expect to be called `s`.
enum SongSQL {
  static let isInLibrary: String = "s.membership = \(Song.Membership.library.rawValue)"

  /// The same, where walking the index of titles would be slower than any other way. The plus
  /// keeps SQLite from using it.
  static let isInLibraryUnindexed: String = "+" + isInLibrary

  /// Whether its file is still divided so.
  static let isCurrent: String = "+s.membership != \(Song.Membership.superseded.rawValue)"

  static let withAlbums: String = "songs s LEFT JOIN albums a ON a.id = s.album_id"

  static let hasOfflineCopy: String =
    "EXISTS (SELECT 1 FROM copies WHERE song_id = s.id AND version IS NOT NULL)"

  static let isOnServer: String = "EXISTS (SELECT 1 FROM server_songs WHERE song_id = s.id)"

  /// This one is about `assets`.
  static let isOffline: String = """
    (EXISTS (SELECT 1 FROM sources WHERE id = source_id AND problem IS NOT NULL)
      OR EXISTS (
        SELECT 1 FROM volumes v WHERE v.problem IS NOT NULL
          AND substr(location, 1, length(v.path) + 1) = CAST(v.path || '/' AS BLOB)))
    """

  static let isReachable: String =
    "EXISTS (SELECT 1 FROM assets WHERE assets.id = s.asset_id AND NOT missing AND NOT \(isOffline))"

  /// Whether its file was there when last looked for, though its drive may be away.
  static let isPresent: String = "(SELECT NOT missing FROM assets WHERE assets.id = s.asset_id)"

  static let isAvailable: String = "(\(isReachable) OR \(hasOfflineCopy))"

  static let location: String = "(SELECT location FROM assets WHERE assets.id = s.asset_id)"

  /// For queries that start from what they know of the asset.
  static let byAsset: String = "assets CROSS JOIN songs s ON s.asset_id = assets.id"
}
