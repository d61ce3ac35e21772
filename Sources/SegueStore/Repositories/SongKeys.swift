import SegueCore

/// What the indexes hold of a song's title and path. An import works these out on its reading threads, since the one
/// writer is what limits its speed.
struct SongKeys: Equatable, Sendable {
  let title: [UInt8]
  let titleKey: [UInt8]
  let titleOrder: [UInt8]
  /// The words of the file's name that the title does not have.
  let fileName: [UInt8]
  let words: [ArraySlice<UInt8>]
  /// Nil for a song on no album.
  let shelf: Int?

  init(_ tags: Tags, path: FilePath) {
    let name = path.titleFromName
    let folded = FoldedText(tags.title ?? name)
    (title, titleKey, titleOrder) = (
      folded.indexed, folded.key, (tags.titleSort.map(FoldedText.init) ?? folded).sortKey
    )
    words = Vocabulary.words(in: title)
    let rest = name.utf8.dropLast(tags.title?.utf8.count ?? 0)
    let endsWithTitle =
      name.utf8.dropFirst(rest.count).elementsEqual((tags.title ?? name).utf8) && rest.last ?? 0x20 == 0x20
    fileName = FoldedText(endsWithTitle ? String(rest) ?? name : name).indexed
    shelf = tags.album.map {
      AlbumGrouping.identity($0).utf8.stableHash(seed: AlbumGrouping.albumFolder(of: path).bytes.stableHash())
    }
  }
}
