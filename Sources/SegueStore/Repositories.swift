import SegueCore

/// All SQL is in the repositories. Each works within the transaction that lent the database.
extension Database {
  package var songs: SongRepository { SongRepository(database: self) }
  package var assets: AssetRepository { AssetRepository(database: self) }
  package var tagEdits: TagEditRepository { TagEditRepository(database: self) }
  package var divisions: DivisionRepository { DivisionRepository(database: self) }
  package var books: BookRepository { BookRepository(database: self) }
  package var copies: CopyRepository { CopyRepository(database: self) }
  package var sources: SourceRepository { SourceRepository(database: self) }
  package var volumes: VolumeRepository { VolumeRepository(database: self) }
  package var heirs: HeirRepository { HeirRepository(database: self) }
  package var files: FileRepository { FileRepository(database: self) }
  package var fileLists: FileListRepository { FileListRepository(database: self) }
  package var songFolders: SongFolderRepository { SongFolderRepository(database: self) }
  package var imports: ImportRepository { ImportRepository(database: self) }
  package var playlists: PlaylistRepository { PlaylistRepository(database: self) }
  package var lists: ListRepository { ListRepository(database: self) }
  package var listens: ListenRepository { ListenRepository(database: self) }
  package var scrobbles: ScrobbleRepository { ScrobbleRepository(database: self) }
  package var analyses: AnalysisRepository { AnalysisRepository(database: self) }
  package var soundMap: SoundMapRepository { SoundMapRepository(database: self) }
  package var samples: SampleRepository { SampleRepository(database: self) }
  package var session: SessionRepository { SessionRepository(database: self) }
  package var stations: StationRepository { StationRepository(database: self) }
  package var servers: ServerRepository { ServerRepository(database: self) }
  package var serverPlaylists: ServerPlaylistRepository { ServerPlaylistRepository(database: self) }

  package func serverSongs(of server: ServerID) -> ServerSongRepository {
    ServerSongRepository(database: self, server: server)
  }

  package func marks(on server: ServerID) -> MarkRepository {
    MarkRepository(database: self, server: server)
  }

  package func moves(from origin: Origin) -> MoveRepository {
    MoveRepository(database: self, origin: origin)
  }
}

extension Database {
  /// Deleted rows count too. It is 0 for a table that has never had one.
  func highestID(everIn table: String) throws -> Int {
    try number("SELECT seq FROM sqlite_sequence WHERE name = ?", table)
  }
}
