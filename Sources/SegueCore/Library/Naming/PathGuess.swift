/// Takes the tags that a file lacks from a path such as `Artist/1997 - Album/03 - Title`.
enum PathGuess {
  /// What a file's name says: "03 - Title", "2-03. Title" or "03 - Artist - Title".
  private struct FileName {
    var disc: Int?
    var track: Int?
    var artist: String?
    var title: String?
  }

  /// What the folders above a file say.
  private struct Folders {
    var artist: String?
    var album: String?
    var year: Int?
  }

  private static let dash: String = " - "
  private static let years: ClosedRange<Int> = 1900...2099
  /// "10 Title" is a track, and "99 Luftballons" a title.
  private static let highestBareNumber: Int = 39
  /// Names that only say that nobody knows.
  private static let placeholders: Set<String> = [
    "music", "my music", "downloads", "misc", "unsorted", "new folder", "unknown",
    "unknown artist", "unknown album", "various", "various artists", "va", "compilations",
    "soundtracks", "audiobooks", "mp3", "flac",
  ]

  /// Folders between an artist's and the albums.
  private static let kindsOfRelease: Set<String> = [
    "albums", "studio albums", "live albums", "singles", "eps", "singles & eps", "discography",
  ]
  /// Rippers and publishers call files "Track01" and "Chapter 1".
  private static let countedThings: Set<String> = ["track", "audiotrack", "chapter", "part"]

  static func fill(_ tags: inout Tags, from path: FilePath, below root: FilePath?) {
    if tags.disc == nil, let track = tags.track {
      tags.guess(disc(before: track, in: path.name).map { String($0) }, for: .disc)
    }
    // A file without a title has been given its name.
    let hasTitle = !tags.guessed.contains(.title)
    let hasTrack = (tags.track ?? 0) > 0
    let hasNames = tags.value(of: .artist) != nil && tags.album != nil
    if hasTitle, hasTrack, hasNames, tags.year != nil { return }

    let folders = folders(above: path, below: root)
    let stem = path.titleFromName
    let isOwnTitle = hasTitle && tags.title == stem
    let name = isOwnTitle ? FileName() : fileName(stem, in: folders, by: tags.artist)
    if let track = name.track {
      if !hasTrack, track > 0 { tags.track = nil }
      tags.guess(String(track), for: .track)
      tags.guess(name.disc.map { String($0) }, for: .disc)
    }
    if !hasTitle, let title = name.title { tags.title = title }
    tags.guess(name.artist, for: .artist)
    // Folders hold many things. Only numbered files or a year show that one is an album.
    if name.track != nil || folders.year != nil { fill(&tags, from: folders) }
  }

  /// For a track of a file that is a whole disc, and so an album wherever it lies.
  static func fill(_ tags: inout Tags, fromPathOfDisc path: FilePath, below root: FilePath?) {
    fill(&tags, from: folders(above: path, below: root))
    let name = path.titleFromName
    let disc = DiscName(name)
    tags.guess((disc?.number ?? side(in: name)).map { String($0) }, for: .disc)
    tags.guess(disc?.album ?? name, for: .album)
  }

  /// A folder that is named after something other than the album says nothing of it.
  private static func fill(_ tags: inout Tags, from folders: Folders) {
    guard let album = folders.album else { return }
    if let stated = tags.album, !FoldedText(album).key.starts(with: FoldedText(stated).key) {
      return
    }
    tags.guess(album, for: .album)
    tags.guess(folders.artist, for: .artist)
    tags.guess(folders.year.map { String($0) }, for: .year)
  }

  // MARK: The file's name

  /// The 2 of track 3 in "203 Title" or "2-03 Title".
  private static func disc(before track: Int, in name: FilePath) -> Int? {
    let start = name.bytes.prefix { $0.isASCIIDigit || "-.".utf8.contains($0) }
    let digits = start.filter(\.isASCIIDigit)
    guard digits.count == 3, let number = Int(String(latin1: digits)) else { return nil }
    return number > 100 && number % 100 == track ? number / 100 : nil
  }

  /// 2 for "Tide - Side B".
  private static func side(in name: String) -> Int? {
    let words = name.lowercased().split { !$0.isLetter }
    guard words.dropLast().last == "side" else { return nil }
    return ["a", "b", "c", "d", "e", "f"].firstIndex { $0 == words.last }.map { $0 + 1 }
  }

  private static func fileName(_ stem: String, in folders: Folders, by artist: String?) -> FileName
  {
    let word = stem.prefix(while: \.isLetter)
    if countedThings.contains(word.lowercased()) {
      let number = stem[word.endIndex...].drop { " _".contains($0) }.prefix(while: \.isDigit)
      if let track = Int(number), number.count <= 3 { return FileName(track: track) }
    }

    var name = FileName()
    var rest = Substring(stem.contains(" ") ? stem : stem.replacing("_", with: " "))
    let knownArtists = [artist, folders.artist].compactMap(\.self)
    let isNamedAfterArtist = dropLeading(knownArtists, from: &rest)
    _ = dropLeading([folders.album].compactMap(\.self), from: &rest)
    takeNumbers(from: &rest, into: &name, isInAlbum: folders.artist != nil || folders.year != nil)
    guard name.track != nil || isNamedAfterArtist else { return FileName() }

    // Where the folders name no artist, as on a compilation, each file may.
    if !dropLeading(knownArtists, from: &rest), knownArtists.isEmpty,
      let gap = rest.firstRange(of: dash)
    {
      name.artist = rest[..<gap.lowerBound].trimmed.nonEmpty
      rest = rest[gap.upperBound...]
    }
    name.title = rest.trimmed.nonEmpty
    return name
  }

  /// Takes one of some names, and the dash after it, off the start of a text.
  private static func dropLeading(_ names: [String], from text: inout Substring) -> Bool {
    guard let gap = text.firstRange(of: dash) else { return false }
    let first = Names.identity(String(text[..<gap.lowerBound]))
    guard names.contains(where: { Names.identity($0) == first }) else { return false }
    text = text[gap.upperBound...]
    return true
  }

  private static func takeNumbers(
    from text: inout Substring, into name: inout FileName, isInAlbum: Bool
  ) {
    var digits = text.prefix(while: \.isDigit)
    var disc: Int?
    let second = text[digits.endIndex...].dropFirst().prefix(while: \.isDigit)
    if digits.count == 1, second.count == 2, "-.".contains(text[digits.endIndex]) {
      disc = Int(digits)
      digits = second
    }
    guard digits.count <= 3, let track = Int(digits) else { return }

    let gap = text[digits.endIndex...].prefix { " -–._)".contains($0) }
    let rest = text[gap.endIndex...]
    let isPadded = digits.count > 1 && digits.first == "0"
    let isSetOff = gap.contains(" ") && gap.count > 1
    let isPlausible = isInAlbum && digits.count == 2 && track <= highestBareNumber
    guard !gap.isEmpty || rest.isEmpty else { return }
    guard isPadded || isSetOff || isPlausible || disc != nil else { return }
    name.disc = disc
    name.track = track
    text = rest
  }

  // MARK: The folders

  private static func folders(above path: FilePath, below root: FilePath?) -> Folders {
    var own = path.parent
    var albumName = own.tidiedName
    if let disc = DiscName(ofFolder: own) {
      // "Tide/Tide CD1" and "Tide/CD1" have a folder for the album, and "Rook/Tide CD1" has none.
      let above = own.parent.tidiedName
      let isInAlbumFolder = disc.album.map { above.contains($0) } ?? true
      if isInAlbumFolder { own = own.parent }
      albumName = isInAlbumFolder ? above : disc.album ?? above
    }
    func isBelowRoot(_ folder: FilePath) -> Bool {
      root.map { $0 != folder && $0.contains(folder) } ?? false
    }

    var folders = albumFolder(named: albumName)
    guard isBelowRoot(own) || folders.year != nil else { return Folders() }
    let isSortedByKind = kindsOfRelease.contains(own.parent.tidiedName.lowercased())
    let artistFolder = isSortedByKind ? own.parent.parent : own.parent
    if isBelowRoot(artistFolder), let above = unlessPlaceholder(artistFolder.tidiedName) {
      // Below its artist, "Live - Paris" is one title.
      if let first = folders.artist, Names.identity(first) != Names.identity(above) {
        folders.album = [first, folders.album].compactMap(\.self).joined(separator: dash)
      }
      folders.artist = above
    }
    return folders
  }

  /// Reads "1997 - Album", "(1997) Album", "Album [1997]" and "Artist - 1997 - Album".
  private static func albumFolder(named name: String) -> Folders {
    var folders = Folders()
    var pieces = name.split(separator: dash).map(\.trimmed)
    if let index = pieces.dropLast().firstIndex(where: { year(in: $0[...]) != nil }) {
      folders.year = year(in: pieces.remove(at: index)[...])
    } else if var words = pieces.last?.split(separator: " "), words.count > 1 {
      let isSetOff = { (word: Substring) in word.last?.isDigit == false }
      if let index = words.lastIndex(where: { isSetOff($0) && year(in: $0) != nil }) {
        folders.year = year(in: words[index])
        // What follows the year is about the rip: "Album (1997) [FLAC]".
        words = index == 0 ? Array(words.dropFirst()) : Array(words[..<index])
        pieces[pieces.count - 1] = words.joined(separator: " ")
      }
    }
    if pieces.count > 1 { folders.artist = unlessPlaceholder(pieces.removeFirst()) }
    folders.album = unlessPlaceholder(pieces.joined(separator: dash))
    return folders
  }

  /// The year in "1997", "(1997)", "[1997]" or "1997.".
  private static func year(in word: Substring) -> Int? {
    guard let year = Int(word.filter { !"()[].".contains($0) }), years.contains(year) else {
      return nil
    }
    return year
  }

  private static func unlessPlaceholder(_ name: String) -> String? {
    placeholders.contains(name.lowercased()) ? nil : name.nonEmpty
  }
}
