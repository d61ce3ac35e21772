import SegueCore

// Tests may write an id as a number.

extension Identifier {
  package init(integerLiteral value: Int) { self.init(rawValue: value) }
}

extension SongID: ExpressibleByIntegerLiteral {}
extension AssetID: ExpressibleByIntegerLiteral {}
extension AlbumID: ExpressibleByIntegerLiteral {}
extension ArtistID: ExpressibleByIntegerLiteral {}
extension GenreID: ExpressibleByIntegerLiteral {}
extension PlaylistID: ExpressibleByIntegerLiteral {}
extension EntryID: ExpressibleByIntegerLiteral {}
extension SourceID: ExpressibleByIntegerLiteral {}

extension Sequence<Int> {
  package var songIDs: [SongID] { map(SongID.init(rawValue:)) }
  package var entryIDs: [EntryID] { map(EntryID.init(rawValue:)) }
}
