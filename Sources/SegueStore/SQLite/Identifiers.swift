import SegueCore

/// An id is stored as its number.
protocol StoredIdentifier: Identifier, Bindable, CellValue {}

extension StoredIdentifier {
  init(_ cell: Cell) { self.init(rawValue: Int(cell)) }

  func bind(to parameters: inout Parameters) { parameters.add(rawValue) }
}

extension SongID: StoredIdentifier {}
extension AssetID: StoredIdentifier {}
extension AlbumID: StoredIdentifier {}
extension ArtistID: StoredIdentifier {}
extension GenreID: StoredIdentifier {}
extension ComposerID: StoredIdentifier {}
extension WorkID: StoredIdentifier {}
extension PlaylistID: StoredIdentifier {}
extension EntryID: StoredIdentifier {}
extension SourceID: StoredIdentifier {}
extension ServerID: StoredIdentifier {}
extension FolderID: StoredIdentifier {}
extension FileID: StoredIdentifier {}
