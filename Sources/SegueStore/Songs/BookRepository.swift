import SegueCore

/// What the files of an audiobook share.
package struct BookRepository {
  let database: Database

  package func setSpeed(_ speed: Double, of book: Book) throws {
    let sql = """
      UPDATE songs SET speed = ? WHERE album IS ? AND asset_id IN (
        SELECT id FROM assets WHERE \(Subtree.holds("location")))
      """
    try database.run(sql, speed, book.title, Subtree(book.path))
  }

  /// The index of the song to go on with, if the songs begin with a book that has been begun and
  /// not finished.
  package func placeToResume(in ids: some Collection<SongID>) throws -> Int? {
    guard let first = ids.first, let book = try database.songs.song(first)?.book else { return nil }
    var files: [(song: Song, bookmarked: Int)] = []
    for id in ids {
      guard let song = try database.songs.song(id), song.book == book else { break }
      files.append((song, try database.number("SELECT bookmarked FROM songs WHERE id = ?", id)))
    }
    let begun = files.indices.filter { files[$0].bookmarked > 0 }
    guard let latest = begun.max(by: { files[$0].bookmarked < files[$1].bookmarked }) else {
      return nil
    }
    let isHeardToItsEnd = files[latest].song.bookmark == nil
    let place = isHeardToItsEnd ? latest + 1 : latest
    return place < files.count ? place : nil
  }
}
