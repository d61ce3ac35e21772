package typealias SongID = Int
package typealias AssetID = Int
package typealias AlbumID = Int
package typealias ArtistID = Int
package typealias GenreID = Int
package typealias PlaylistID = Int
package typealias SourceID = Int
/// One position in the queue or in a playlist, wherever it is moved to.
package typealias EntryID = Int
