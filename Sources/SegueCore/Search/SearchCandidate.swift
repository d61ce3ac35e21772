/// A song that a search found, with its indexed text.
package struct SearchCandidate: Sendable {
  package var id: SongID
  package var title: [UInt8] = []
  package var artist: [UInt8] = []
  package var album: [UInt8] = []
  package var other: [UInt8] = []
  /// Plays, with a bonus for a favourite.
  package var affection: Int = 0
  package var albumID: AlbumID?
  package var disc: Int = 1
  package var track: Int?
  package var isInWork: Bool = false

  package init(id: SongID) {
    self.id = id
  }

  var allTexts: [[UInt8]] { [title, artist, album, other] }
}
