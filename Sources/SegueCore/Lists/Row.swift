/// What a row of a list shows.
package enum Row: Equatable, Sendable {
  case song(Song)
  case album(Album)
  case artist(Artist)
  case genre(Genre)
  case composer(Composer)
  case work(Work)
  case playlist(Playlist)
  case source(Source)
  case folder(SongFolder)
  case item(SourceItem)
  case heading(String)

  package var name: String {
    switch self {
    case .song(let song): song.title
    case .album(let album): album.title
    case .artist(let artist): artist.name
    case .genre(let genre): genre.name
    case .composer(let composer): composer.name
    case .work(let work): work.name
    case .playlist(let playlist): playlist.name
    case .source(let source): source.path.description
    case .folder(let folder): folder.path.name.description
    case .item(let item): item.path.name.description
    case .heading(let text): text
    }
  }

  /// The song whose cover stands for it, if it knows one.
  package var coverSong: SongID? {
    switch self {
    case .song(let song): song.id
    case .album(let album): album.coverSong
    case .work(let work): work.coverSong
    case .folder(let folder): folder.coverSong
    case .artist, .genre, .composer, .playlist, .source, .item, .heading: nil
    }
  }

  /// Nil for a row that does not stand for several songs.
  package var totals: Totals? {
    switch self {
    case .album(let album): album.totals
    case .artist(let artist): artist.totals
    case .genre(let genre): genre.totals
    case .composer(let composer): composer.totals
    case .work(let work): work.totals
    case .playlist(let playlist): playlist.totals
    case .folder(let folder): folder.totals
    case .song, .source, .item, .heading: nil
    }
  }
}
