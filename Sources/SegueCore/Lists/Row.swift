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
    case .item(let item): item.path.name.description
    case .heading(let text): text
    }
  }
}
