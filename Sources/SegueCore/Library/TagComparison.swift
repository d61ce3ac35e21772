/// How the tags that name a song compare between a file and what the library has.
struct TagComparison {
  enum Verdict {
    case agrees, differs
    /// One of them does not say, or the listener has edited what it said.
    case unknown
  }

  let title: Verdict
  let artist: Verdict
  let album: Verdict

  init(_ file: SongFile, _ song: Song, edits: TagEdits = [:]) {
    func compare(_ field: Field) -> Verdict {
      guard edits[field] == nil,
        let new = Self.gist(of: field, in: file.tags, at: .file(file.path)),
        let old = Self.gist(of: field, in: song.tags, at: song.location)
      else { return .unknown }
      return new == old ? .agrees : .differs
    }
    title = compare(.title)
    artist = compare(.artist)
    album = compare(.album)
  }

  /// A value without its case, accents and punctuation, or a remark such as "(Remastered)".
  private static func gist(of field: Field, in tags: Tags, at location: Location) -> [UInt8]? {
    guard let value = tags.line(of: field) else { return nil }
    let isOnlyFileName = field == .title && tags.artist == nil && value == location.titleFromName
    guard !isOnlyFileName else { return nil }
    let beforeRemark = String(value.prefix { $0 != "(" && $0 != "[" })
    let key = FoldedText(beforeRemark).key
    return key.isEmpty ? Array(value.utf8) : key
  }
}
