import SegueCore

/// A move to another drive makes a copy first, which a scan may take for a song of its own. When
/// the original then goes, that copy is its heir: the song goes on in the heir's file.
package struct HeirRepository {
  package struct Inheritance: Sendable {
    let original: AssetID
    let heir: AssetID
  }

  private struct Stamped {
    let id: AssetID
    let fingerprint: Int
    let modified: Int

    init(_ row: ResultRow) {
      id = row["id"]
      fingerprint = row["fingerprint"]
      modified = row["modified"]
    }
  }

  let database: Database

  /// For the missing files of a source or, if it `isEmptied`, for all of them.
  package func find(in source: SourceID, isEmptied: Bool) throws -> [Inheritance] {
    // An asset that was never read has no fingerprint.
    let hasGone = "source_id = ?1 AND fingerprint != 0 AND " + (isEmptied ? "true" : "missing")
    let select = "SELECT id, fingerprint, modified FROM assets"
    let gone = try database.rows("\(select) WHERE \(hasGone)", source, read: Stamped.init)
    guard !gone.isEmpty else { return [] }
    let copies = try database.rows(
      """
      \(select) WHERE fingerprint IN (SELECT fingerprint FROM assets WHERE \(hasGone))
        AND NOT missing AND NOT (\(hasGone))
      """, source, read: Stamped.init)

    var originals = Dictionary(grouping: gone, by: \.fingerprint)
    var inheritances: [Inheritance] = []
    for copy in copies {
      let index: Int? = originals[copy.fingerprint]?.firstIndex { original in
        original.id < copy.id && SongIdentity.isTime(copy.modified, keptFrom: original.modified)
      }
      guard let index, let original = originals[copy.fingerprint]?.remove(at: index) else {
        continue
      }
      inheritances.append(Inheritance(original: original.id, heir: copy.id))
    }
    return inheritances
  }

  /// Gives how many songs have gone on in another file. Both files of each must be in the library,
  /// and be divided alike.
  package func passOn(_ inheritances: [Inheritance]) throws -> Int {
    var changed: [Song] = []
    var count = 0
    for inheritance in inheritances {
      let songs = try database.songs.songs(of: inheritance.original)
      let heirs = try database.songs.songs(of: inheritance.heir)
      guard songs.map(\.span) == heirs.map(\.span), (songs + heirs).allSatisfy(\.isInLibrary) else {
        continue
      }
      for (var song, heir) in zip(songs, heirs) {
        changed.append(try merge(heir, into: song.id))
        try database.files.forgetReading(at: song.location)
        song.asset = heir.asset
        song.asset.id = inheritance.original
        song.tags = heir.tags.applying(try database.tagEdits.edits(of: song.id))
        changed.append(song)
      }
      count += songs.count
    }
    try SongWriter(database).store(changed)
    return count
  }

  /// Gives a song all that the listener has done with its duplicate. The result is the duplicate as
  /// it is to be stored: outside the library, never to be found again, but playable in the queue.
  func merge(_ duplicate: Song, into song: SongID) throws -> Song {
    let statements = [
      """
      UPDATE songs SET plays = songs.plays + d.plays, favourite = songs.favourite OR d.favourite,
        played = coalesce(d.played, songs.played), bookmark = coalesce(d.bookmark, songs.bookmark)
      FROM songs d WHERE songs.id = ?1 AND d.id = ?2
      """,
      "UPDATE listens SET song_id = ?1 WHERE song_id = ?2",
      "UPDATE playlist_entries SET song_id = ?1 WHERE song_id = ?2",
      "UPDATE OR REPLACE edits SET song_id = ?1 WHERE song_id = ?2",
      "UPDATE OR REPLACE moved_tallies SET song_id = ?1 WHERE song_id = ?2",
      "INSERT OR IGNORE INTO copies (song_id) SELECT ?1 FROM copies WHERE song_id = ?2",
    ]
    for sql in statements {
      try database.run(sql, song, duplicate.id)
    }
    try database.run(
      "UPDATE songs SET plays = 0, favourite = 0, played = NULL WHERE id = ?", duplicate.id)

    var retired = duplicate
    retired.membership = .outside
    retired.asset.source = nil
    retired.asset.fingerprint = 0
    retired.asset.soundprint = 0
    return retired
  }
}
