/// What a command has done to songs.
package enum SongOutcome: Equatable, Sendable {
  /// The songs that it was done to.
  package enum Songs: Equatable, Sendable {
    case one(title: String)
    case several(Int)

    fileprivate var text: String {
      switch self {
      case .one(let title): title
      case .several(let count): Wording.count(count, "song")
      }
    }
  }

  case edited(Songs)
  case written(Songs, files: Int)
  case favourite(Songs, Bool)
  /// Nil has taken the rating away.
  case rated(Songs, Stars?)
  case removed(Songs)
  case copying(songs: Int)
  case keptOffline(songs: Int)
  case droppedCopies(Int, bytes: Int)
  case forgot(listens: Int)

  package var text: String {
    switch self {
    case .edited(let songs):
      "Edited \(songs.text)"
    case .written(let songs, let files):
      "Edited \(songs.text) and wrote \(Wording.count(files, "file"))"
    case .favourite(let songs, let isFavourite):
      isFavourite ? "Added \(songs.text) to Favourites" : "Took \(songs.text) out of Favourites"
    case .rated(let songs, let stars):
      stars.map { "Rated \(songs.text) \($0.glyphs)" } ?? "Took the rating off \(songs.text)"
    case .removed(let songs):
      "Removed \(songs.text) from the library"
    case .copying(let count):
      "Copying \(Wording.count(count, "song")) to keep offline"
    case .keptOffline(let count):
      "Keeping \(Wording.count(count, "song")) offline"
    case .droppedCopies(let count, let bytes):
      "Dropped \(Wording.count(count, "offline copy")), freeing \(Wording.size(bytes))"
    case .forgot(listens: 0):
      "The history is empty"
    case .forgot(let count):
      "Took \(Wording.count(count, "listen")) out of the history"
    }
  }
}
