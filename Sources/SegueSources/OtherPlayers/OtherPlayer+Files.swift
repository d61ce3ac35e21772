import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// Where other players keep their files, and how each is read. None is ever written.
extension OtherPlayer {
  /// Those that this user has run.
  package static func present(in folders: Folders) -> [OtherPlayer] {
    allCases.filter { $0.ownFiles(in: folders).contains(where: FileSystem.isRegular) }
  }

  /// `named` is the player's main file or its folder. Without it, the usual places are tried.
  package func belongings(at named: FilePath?, folders: Folders) throws -> Belongings {
    let file = try mainFile(at: named, folders: folders)
    switch self {
    case .cmus: return try CmusFiles(in: file.parent).belongings(home: folders.home)
    case .mpd: return try MPDFiles(config: file, folders: folders).belongings()
    case .rhythmbox: return try Self.belongingsOfRhythmbox(in: file, home: folders.home)
    case .strawberry: return try reading(file, StrawberryDatabase.belongings)
    case .itunes:
      return try reading(file) { try Self.belongingsOfITunes(in: $0, home: folders.home) }
    }
  }

  private var fileNames: [FilePath] {
    switch self {
    case .cmus: ["lib.pl", "cache"]
    case .mpd: ["mpd.conf"]
    case .rhythmbox: ["rhythmdb.xml"]
    case .strawberry: ["strawberry.db"]
    case .itunes: ["iTunes Library.xml", "iTunes Music Library.xml", "Library.xml"]
    }
  }

  private func ownFiles(in folders: Folders) -> [FilePath] {
    let home = folders.home
    let config = folders.config.parent
    let data = folders.data.parent
    let flatpaks = home / ".var/app"
    let places: [FilePath] =
      switch self {
      case .cmus: [Environment["CMUS_HOME"], home / ".cmus", config / "cmus"].compactMap(\.self)
      case .mpd: [config / "mpd", home / ".mpd"]
      case .rhythmbox: [data / "rhythmbox", flatpaks / "org.gnome.Rhythmbox3/data/rhythmbox"]
      case .strawberry:
        [data, flatpaks / "org.strawberrymusicplayer.strawberry/data"]
          .map { $0 / "strawberry/strawberry" }
      case .itunes: [folders.music].compactMap(\.self).flatMap { [$0 / "iTunes", $0] }
      }
    return places.flatMap(files) + (self == .mpd ? [home / ".mpdconf"] : [])
  }

  private func files(in folder: FilePath) -> [FilePath] { fileNames.map { folder / $0 } }

  private func mainFile(at named: FilePath?, folders: Folders) throws -> FilePath {
    guard let named else {
      let ofSystem: [FilePath] = self == .mpd ? ["/etc/mpd.conf"] : []
      if let file = (ownFiles(in: folders) + ofSystem).first(where: FileSystem.isRegular) {
        return file
      }
      let advice = "Quit \(name) if it runs, or say where: segue migrate \(rawValue) PATH"
      throw Failure("There is no \(fileNames[0]) in the usual place. \(advice)", kind: .notFound)
    }
    guard try reading(named, { try FileSystem.status($0) }).isFolder else { return named }
    guard let file = files(in: named).first(where: FileSystem.isRegular) else {
      throw Failure("There is no \(fileNames[0]) in \(named)", kind: .notFound)
    }
    return file
  }

  private static func belongingsOfRhythmbox(in database: FilePath, home: FilePath) throws
    -> Belongings
  {
    var reader = RhythmboxReader()
    for file in [database, database.parent / "playlists.xml"].uniqued().filter(FileSystem.exists) {
      try reading(file) { file in
        try XMLReader.read(file, limit: Limits.foreignFileBytes) { try reader.take($0) }
      }
    }
    return reader.belongings.withAllFolders(home: home)
  }

  private static func belongingsOfITunes(in file: FilePath, home: FilePath) throws -> Belongings {
    guard !["itl", "musicdb"].contains(file.fileExtension) else {
      let advice = "File > Library > Export Library makes an XML file that Segue reads"
      throw Failure("Only Apple's programs can read it. \(advice)", kind: .unsupported)
    }
    var reader = ITunesReader()
    try XMLReader.read(file, limit: Limits.foreignFileBytes) { try reader.take($0) }
    return try reader.finish().withAllFolders(home: home)
  }
}

/// Names the file in any failure.
func reading<Value>(_ file: FilePath, _ read: (FilePath) throws -> Value) throws -> Value {
  do {
    return try read(file)
  } catch {
    throw Failure(error).about("Cannot read \(file)")
  }
}
