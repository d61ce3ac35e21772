import SegueCore

/// A song on its way into the tables, with what the indexes hold of it.
///
/// An import makes these on its reading threads, since the one writer is what limits its speed.
/// It is a class because copying a song costs as much as binding it. It is safe to send: its maker
/// hands it over and keeps none.
final class SongDraft: @unchecked Sendable {
  var song: Song
  let title: String
  let indexedTitle: [UInt8]
  let titleKey: [UInt8]
  let titleOrder: [UInt8]
  let titleWords: [ArraySlice<UInt8>]
  /// The words of the file's name that the title does not have.
  let indexedFileName: [UInt8]
  /// What orders it on its album, if it has no track number.
  let fileOrder: [UInt8]?
  let otherFields: [FieldValue]
  /// Nil for a song on no album.
  let shelf: Int?

  // The writer fills these in.
  var genreID: GenreID?
  var artistOrder: [UInt8]?

  init(_ song: consuming Song) {
    let fileName = song.location.titleFromName
    title = song.tags.title ?? fileName
    let folded = FoldedText(title)
    indexedTitle = folded.indexed
    titleKey = folded.key
    titleOrder = (song.tags.titleSort.map(FoldedText.init) ?? folded).sortKey
    titleWords = Vocabulary.words(in: indexedTitle)
    indexedFileName = FoldedText(Self.name(fileName, without: title)).indexed
    fileOrder = (song.tags.track ?? 0) == 0 ? FoldedText(fileName).sortKey : nil
    otherFields = FieldValue.all(in: song.tags)
    shelf = AlbumGrouping.shelf(of: song)
    self.song = song
  }

  // These read stored properties, because calling a property of `song` copies all of it.
  var id: SongID { song.id }
  var tags: Tags { song.tags }
  var location: Location { song.asset.location }
  var isInLibrary: Bool { song.membership == .library }

  /// "01 " for the name "01 Home" and the title "Home".
  private static func name(_ name: String, without title: String) -> String {
    let start = name.utf8.dropLast(title.utf8.count)
    let endsWithTitle = name.utf8.dropFirst(start.count).elementsEqual(title.utf8)
    let isWordBreak = start.isEmpty || start.last == UInt8(ascii: " ")
    guard endsWithTitle, isWordBreak else { return name }
    return String(decoding: start, as: UTF8.self)
  }
}
