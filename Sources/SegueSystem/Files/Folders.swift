import Glibc
import SegueCore

/// Where Segue keeps its files, by the XDG rules.
package struct Folders: Sendable {
  package let home: FilePath
  package let data: FilePath
  package let config: FilePath
  package let cache: FilePath
  package let state: FilePath
  /// A folder that lasts as long as the login does, if there is one.
  package let login: FilePath?

  package init(variable: (String) -> FilePath? = { Environment[$0] }) {
    /// The rules say to ignore a relative path.
    func ownFolder(below name: String) -> FilePath? {
      guard let base = variable(name), base.isAbsolute else { return nil }
      return base / "segue"
    }
    home = variable("HOME") ?? Self.homeOfAccount ?? "/"
    data = ownFolder(below: "XDG_DATA_HOME") ?? home / ".local/share/segue"
    config = ownFolder(below: "XDG_CONFIG_HOME") ?? home / ".config/segue"
    cache = ownFolder(below: "XDG_CACHE_HOME") ?? home / ".cache/segue"
    state = ownFolder(below: "XDG_STATE_HOME") ?? home / ".local/state/segue"
    login = ownFolder(below: "XDG_RUNTIME_DIR")
  }

  package var library: FilePath { data / "library.sqlite" }
  package var offlineCopies: FilePath { data / "offline" }
  package var secrets: FilePath { data / "secrets" }
  package var demoAlbum: FilePath { data / "demo" }
  package var configFile: FilePath { config / "config" }
  package var streams: FilePath { cache / "streams" }
  package var covers: FilePath { cache / "covers" }
  package var log: FilePath { state / "log" }

  /// A folder for this library that is the same in every login, for when its own is read-only.
  package var temporary: FilePath {
    FilePath("/tmp/segue-\(getuid())-\(data.bytes.stableName())")
  }

  /// The desktop's music folder, if there is one.
  package var music: FilePath? {
    let candidates = [Environment[Self.musicVariable], musicByUserDirectories, home / "Music"]
    // Naming the home folder is the desktop's way to say that there is none.
    return candidates.compactMap(\.self).first { $0 != home && FileSystem.isFolder($0) }
  }

  private static let musicVariable: String = "XDG_MUSIC_DIR"

  private static var homeOfAccount: FilePath? {
    guard let account = getpwuid(getuid()) else { return nil }
    return FilePath(cString: account.pointee.pw_dir)
  }

  /// Reads a line such as `XDG_MUSIC_DIR="$HOME/Musik"` in the desktop's list of folders.
  private var musicByUserDirectories: FilePath? {
    let list = config.parent / "user-dirs.dirs"
    let bytes: [UInt8]
    do {
      bytes = try FileSystem.contentsIfPresent(of: list, limit: Limits.configBytes) ?? []
    } catch {
      Log.write("Cannot read \(list): \(error)")
      return nil
    }
    let settings = String(decoding: bytes, as: UTF8.self).lines.compactMap { $0.cut(at: "=") }
    guard let setting = settings.last(where: { $0.before == Self.musicVariable }) else {
      return nil
    }
    let unquoted = setting.after.filter { $0 != "\"" }
    return FilePath(unquoted.replacing("$HOME", with: home.text)).absolute(in: home)
  }
}
