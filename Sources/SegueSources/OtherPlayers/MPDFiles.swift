import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// The files that an `mpd.conf` names.
struct MPDFiles {
  /// How many files may include one another in a row.
  private static let greatestDepth: Int = 5

  private let folders: Folders
  private var paths: [String: FilePath] = [:]

  init(config: FilePath, folders: Folders) throws {
    self.folders = folders
    try read(config, depth: 0)
    guard !paths.isEmpty else {
      throw Failure("\(config) names no music_directory, playlist_directory or sticker_file")
    }
  }

  private var musicFolder: FilePath? { paths["music_directory"] ?? folders.music }

  func belongings() throws -> Belongings {
    var belongings = Belongings()
    let music = musicFolder
    belongings.folders = [music].compactMap(\.self)
    let lists = PathLists { Self.place(named: $0, below: music ?? "/") }
    if let folder = paths["playlist_directory"] {
      belongings.playlists = try lists.playlists(in: folder) { file in
        file.fileExtension == "m3u" ? file.withoutExtension.tidiedName : nil
      }
    }
    guard let file = paths["sticker_file"], FileSystem.exists(file) else { return belongings }

    let stickers = try reading(file, StickerDatabase.init)
    for (name, tally) in stickers.tallies where tally != Tally() {
      var song = ForeignSong(at: lists.place(name.bytes))
      song.tally = tally
      try belongings.add(song)
    }
    belongings.leftBehind = stickers.unknownNames.sorted().map { "the stickers called \($0)" }
    belongings.leaveBehind(stickers.dislikes, "dislike")
    belongings.leaveBehind(stickers.offScaleRatings, "off-scale rating")
    return belongings
  }

  /// A track of a sheet is `Live/disc.cue/track0002`.
  private static func place(named name: [UInt8], below music: FilePath) -> Place {
    let isRelative = URLSyntax.scheme(of: name) == nil && !FilePath(bytes: name).isAbsolute
    let location =
      isRelative
      ? .file(FilePath(bytes: name).absolute(in: music)) : Location(typed: name, in: music)
    guard let path = location.filePath, path.name.text.hasPrefix("track"),
      let number = UInt16(path.name.text.trimmingPrefix("track"))
    else {
      return Place(location)
    }
    return Place(.file(path.parent), part: .trackOfSheet(Int(number)))
  }

  private mutating func read(_ config: FilePath, depth: Int) throws {
    let settings = try reading(config) { config in
      guard depth <= Self.greatestDepth else { throw Failure("It includes itself") }
      return try MPDConfig(FileSystem.contents(of: config, limit: Limits.configBytes)).settings
    }
    for (name, value) in settings {
      let path = path(value, in: config.parent)
      switch name {
      case "music_directory", "playlist_directory", "sticker_file": paths[name] = path
      case "include": try read(path, depth: depth + 1)
      case "include_optional" where FileSystem.isRegular(path): try read(path, depth: depth + 1)
      default: break
      }
    }
  }

  /// A path may begin with a tilde, or with one of a few variables.
  private func path(_ text: String, in folder: FilePath) -> FilePath {
    let variables: [String: FilePath?] = [
      "$HOME": folders.home,
      "$XDG_CONFIG_HOME": folders.config.parent,
      "$XDG_DATA_HOME": folders.data.parent,
      "$XDG_CACHE_HOME": folders.cache.parent,
      "$XDG_STATE_HOME": folders.state.parent,
      "$XDG_MUSIC_DIR": folders.music,
    ]
    let first = text.prefix { $0 != "/" }
    let expanded = variables[String(first)]??.appending(String(text[first.endIndex...]))
    return FilePath(
      bytes: Location(typed: (expanded ?? FilePath(text)).bytes, in: folder, home: folders.home)
        .bytes)
  }
}
