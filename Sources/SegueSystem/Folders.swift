import Glibc
import SegueCore

package enum Environment {
  /// A variable's value, unless it is unset or empty.
  package static subscript(name: String) -> FilePath? {
    getenv(name).flatMap { $0.pointee == 0 ? nil : FilePath(cString: $0) }
  }
}

/// Where Segue keeps its files, by the XDG rules.
package struct Folders: Sendable {
  package let home: FilePath
  package let data: FilePath
  package let config: FilePath
  package let cache: FilePath
  package let state: FilePath
  private let runtime: FilePath?

  package init(variable: (String) -> FilePath? = { Environment[$0] }) {
    let home =
      variable("HOME") ?? getpwuid(getuid()).map { FilePath(cString: $0.pointee.pw_dir) } ?? "/"
    func folder(_ name: String, _ fallback: FilePath) -> FilePath {
      (variable(name).flatMap { $0.isAbsolute ? $0 : nil } ?? home / fallback) / "segue"
    }
    self.home = home
    data = folder("XDG_DATA_HOME", ".local/share")
    config = folder("XDG_CONFIG_HOME", ".config")
    cache = folder("XDG_CACHE_HOME", ".cache")
    state = folder("XDG_STATE_HOME", ".local/state")
    runtime = variable("XDG_RUNTIME_DIR").flatMap { $0.isAbsolute ? $0 : nil }
  }

  package var library: FilePath { data / "library.sqlite" }
  package var offlineCopies: FilePath { data / "offline" }
  package var demoAlbum: FilePath { data / "demo" }
  package var configFile: FilePath { config / "config" }
  package var streams: FilePath { cache / "streams" }
  package var covers: FilePath { cache / "covers" }
  package var log: FilePath { state / "log" }

  /// A folder that lasts as long as the login does, if there is one.
  package var login: FilePath? { runtime.map { $0 / "segue" } }

  /// A folder for this library that is the same in every login, for when its own cannot be written.
  package var temporary: FilePath {
    FilePath(
      "/tmp/segue-\(getuid())-\(String(UInt(bitPattern: data.bytes.stableHash()), radix: 36))")
  }

  /// The desktop's music folder, if there is one.
  package var music: FilePath? {
    let listing =
      (try? FileSystem.contents(of: config.parent / "user-dirs.dirs", limit: Limits.configBytes))
      ?? []
    let named = String(decoding: listing, as: UTF8.self).lines.compactMap { $0.cut(at: "=") }.last {
      $0.before == "XDG_MUSIC_DIR"
    }
    let stated = named.map {
      FilePath($0.after.filter { $0 != "\"" }.replacing("$HOME", with: home.text)).absolute(
        in: home)
    }
    return [Environment["XDG_MUSIC_DIR"], stated, home / "Music"].compactMap(\.self).first {
      $0 != home && FileSystem.isFolder($0)
    }
  }
}

/// The player's log: one line for each thing that went wrong while nobody may have been looking.
package enum Log {
  private static let file: Monitor<File?> = Monitor(nil)

  /// Starts logging, and sends standard error, with any crash report, there too.
  package static func open(_ path: FilePath) {
    try? FileSystem.makeFolders(path.parent)
    if let size = try? FileSystem.status(path).stamp.size, size > 1 << 20 {
      try? FileSystem.rename(path, to: path.appending(".old"))
    }
    guard let opened = try? File(path, flags: O_WRONLY | O_CREAT | O_APPEND) else { return }
    dup2(opened.descriptor, STDERR_FILENO)
    file.withLock { $0 = opened }
  }

  package static func write(_ message: String) {
    try? file.current?.write(
      Array("\(Clock.text(Clock.date, format: "%F %T")) \(message.withoutControls)\n".utf8))
  }
}

extension Clock {
  /// A date in local time, in the notation of `strftime`.
  package static func text(_ date: Int, format: String) -> String {
    var (seconds, parts) = (date, tm())
    localtime_r(&seconds, &parts)
    var buffer = [CChar](repeating: 0, count: 64)
    let count = strftime(&buffer, buffer.count, format, &parts)
    return String(decoding: buffer[..<count].map { UInt8(truncatingIfNeeded: $0) }, as: UTF8.self)
  }
}
