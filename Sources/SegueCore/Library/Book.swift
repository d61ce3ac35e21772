/// An audiobook: one file, or several that share a place to resume at and a speed.
package struct Book: Hashable, Sendable {
  /// Its folder, or its one file.
  package let path: FilePath
  /// The album that its files are on.
  package let title: String?
}

extension Song {
  /// What a book's genre or one of its folders is called, by `FoldedText.key`.
  private static let bookWords: Set<[UInt8]> = Set(
    [
      "Audiobook", "Audiobooks", "Hörbuch", "Hörbücher", "Hörspiel", "Livre audio", "Livres audio",
      "Audiolibro", "Audiolibros", "Luisterboek", "Ljudbok", "Аудиокнига", "Аудиокниги",
    ].map { FoldedText($0).key })

  /// A folder of such a name may be a band's.
  private static let furtherGenres: Set<String> = ["speech", "spoken word"]

  private static let bookExtension: String = "m4b"

  package var isBook: Bool {
    guard let path = location.path else { return false }
    if path.fileExtension == Self.bookExtension { return true }
    let genres = tags.values(of: .genre)
    if genres.contains(where: { Self.furtherGenres.contains($0.lowercased()) }) { return true }
    let names = genres + path.parent.components.map(\.text)
    return names.contains { Self.bookWords.contains(FoldedText($0).key) }
  }

  /// Nil for music.
  package var book: Book? {
    guard isBook, let path = location.path else { return nil }
    let isWholeBook = tags.album == nil && path.fileExtension == Self.bookExtension
    return Book(path: isWholeBook ? path : DiscName.albumFolder(of: path), title: tags.album)
  }
}
