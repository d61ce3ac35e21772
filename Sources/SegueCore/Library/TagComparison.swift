/// How the tags that name a song compare between a file and what the library has.
struct TagComparison {
  enum Verdict {
    case agrees, differs
    /// They differ only in a remark, such as "(Remastered)" or "(II. Andante)".
    case resembles
    /// One of them does not say, or the listener has edited what it said.
    case unknown

    var isAlike: Bool { self == .agrees || self == .resembles }
  }

  let title: Verdict
  let artist: Verdict
  let album: Verdict

  var all: [Verdict] { [title, artist, album] }

  init(_ file: SongFile, _ song: Song, edits: TagEdits = [:]) {
    self.init(file.tags, at: .file(file.path), song, edits: edits)
  }

  init(_ tags: Tags, at location: Location, _ song: Song, edits: TagEdits = [:]) {
    func compare(_ field: Field) -> Verdict {
      guard edits[field] == nil,
        let new = Self.value(of: field, in: tags, at: location),
        let old = Self.value(of: field, in: song.tags, at: song.location)
      else { return .unknown }
      if Self.gist(of: new) == Self.gist(of: old) { return .agrees }
      return Self.gistBeforeRemark(of: new) == Self.gistBeforeRemark(of: old)
        ? .resembles : .differs
    }
    title = compare(.title)
    artist = compare(.artist)
    album = compare(.album)
  }

  private static func value(of field: Field, in tags: Tags, at location: Location) -> String? {
    let value = tags.stated(field)
    // The first release did not note that it had guessed a title.
    let isOnlyFileName = field == .title && tags.artist == nil && value == location.titleFromName
    return isOnlyFileName ? nil : value
  }

  /// A value without its case, accents and punctuation, unless that is all of it.
  private static func gist(of value: String) -> [UInt8] {
    let key = FoldedText(value).key
    return key.isEmpty ? Array(value.utf8) : key
  }

  private static func gistBeforeRemark(of value: String) -> [UInt8] {
    let start = String(value.prefix { $0 != "(" && $0 != "[" })
    return gist(of: start.isEmpty ? value : start)
  }
}
