package typealias SongID = Int
package typealias AssetID = Int
package typealias AlbumID = Int
package typealias ArtistID = Int
package typealias GenreID = Int
package typealias PlaylistID = Int
package typealias SourceID = Int
/// One position in the queue or in a playlist, wherever it is moved to.
package typealias EntryID = Int
package typealias FolderID = Int
package typealias FileID = Int

// SHIM
extension Int {
  package static var unsaved: Int { 0 }
  package var rawValue: Int { self }
  package init(rawValue: Int) { self = rawValue }
}
