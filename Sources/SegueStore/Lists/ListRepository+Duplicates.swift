import SegueCore

extension ListRepository {
  /// Songs are twins if they have one title and artist, and are as long as two rips of one song.
  /// Without an artist a title says too little, and they must have the same sound.
  func duplicates() throws -> Listing {
    let sql = """
      WITH named AS (
        SELECT s.id, duration, title_order, iif(
          artists IS NULL,
          (SELECT soundprint FROM assets WHERE assets.id = s.asset_id) || ' ' || span_start,
          title_key || ' ' || folded(artists)) AS likeness
        FROM songs s WHERE \(SongSQL.isInLibraryUnindexed) AND \(SongSQL.isPresent)),
      compared AS (
        SELECT *, count(*) OVER alike AS copies, min(title_order) OVER alike AS place FROM named
        WINDOW alike AS (
          PARTITION BY likeness ORDER BY duration RANGE BETWEEN ?1 PRECEDING AND ?1 FOLLOWING))
      SELECT id, duration FROM compared WHERE copies > 1 ORDER BY place, likeness, duration, id
      """
    let found = try songs(selectedBy: sql, with: [SongIdentity.ripToleranceSeconds])
    return Listing(.rows(found.rows), totals: found.totals)
  }
}
