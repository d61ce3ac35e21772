import SegueCore

/// A song on its way into the tables, with what the indexes hold of its title and path.
///
/// An import makes these on its reading threads, since the one writer is what limits its speed, and it is a class
/// because copying a song costs as much as binding it. It is safe to send: its maker hands it over and keeps none.
final class SongDraft: @unchecked Sendable {
  var stored: StoredSong
  let title: [UInt8]
  let titleKey: [UInt8]
  let titleOrder: [UInt8]
  let words: [ArraySlice<UInt8>]
  /// The words of the file's name that the title does not have.
  let fileName: [UInt8]
  /// Nil for a song on no album.
  let shelf: Int?

  init(_ stored: consuming StoredSong) {
    let (tagged, name) = (stored.song.tags.title, stored.song.path.titleFromName)
    let folded = FoldedText(tagged ?? name)
    (title, titleKey) = (folded.indexed, folded.key)
    titleOrder = (stored.song.tags.titleSort.map(FoldedText.init) ?? folded).sortKey
    words = Vocabulary.words(in: title)
    let rest = name.utf8.dropLast(tagged?.utf8.count ?? 0)
    let endsWithTitle =
      name.utf8.dropFirst(rest.count).elementsEqual((tagged ?? name).utf8)
      && rest.last ?? 0x20 == 0x20
    fileName = FoldedText(endsWithTitle ? String(rest) ?? name : name).indexed
    let folder = AlbumGrouping.albumFolder(of: stored.song.path).bytes.stableHash()
    shelf = stored.song.tags.album.map { AlbumGrouping.identity($0).utf8.stableHash(seed: folder) }
    self.stored = stored
  }

  var id: Int { stored.song.id }
  var isListed: Bool { stored.place == .library }

  var album: (id: Int?, artist: String?) {
    get { (stored.song.albumID, stored.song.albumArtist) }
    set { (stored.song.albumID, stored.song.albumArtist) = newValue }
  }
}
