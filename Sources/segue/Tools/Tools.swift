import SegueCore
import SegueMedia
import SegueRemote
import SegueServices
import SegueStore
import SegueSystem

/// The commands that need no player.
struct Tools {
  let folders: Folders
  let console: Console

  func run(_ command: ToolCommand) throws -> Reply {
    switch command {
    case .help(let topic): return Reply(try Manual.help(topic))
    case .version:
      return Reply("segue \(segueVersion)", json: JSON(["name": "segue", "version": segueVersion]))
    case .generate(let document): return Reply(Manual.text(of: document))
    case .doctor: return try Doctor(folders: folders).report(to: console)
    case .config(check: false): return Reply(Config.defaultText)
    case .config(check: true):
      let config = Config(readingFrom: folders.configFile)
      guard config.problems.isEmpty else { throw Failure(config.problems.joined(separator: "\n")) }
      let keys = config.keymap.bindings.filter { !Keymap.standard.bindings.contains($0) }.map {
        "\($0.key.label) = \($0.line)"
      }
      return Reply(
        (["The config has no mistakes."] + config.changedSettings + keys).joined(separator: "\n"))
    case .cache(let clears):
      let (cache, limit) = (
        StreamCache(folder: folders.streams),
        Config(readingFrom: folders.configFile).network.cacheBytes
      )
      if clears { try cache.trim(to: 0) }
      let usage = try cache.usage
      let (streams, bytes) = (usage.streams, usage.bytes)
      let line =
        "\(Wording.count(streams, "stream")), \(Wording.size(bytes)) of at most \(Wording.size(limit)), in \(cache.folder)"
      return Reply(
        line,
        json: JSON(["streams": streams, "bytes": bytes, "limit": limit, "path": cache.folder]))
    case .snapshot(let path, let destination, let time):
      guard destination.fileExtension == "png" else {
        throw Failure.usage("The picture is a PNG, so its name must end in .png")
      }
      try about(path) { try $0.savePicture(of: path, at: time, side: nil, to: destination) }
      return Reply("Saved \(destination)")
    case .lyrics(let path):
      guard let lyrics = try about(path, { try $0.lyrics(of: path) }) else {
        throw Failure("\(path) has no lyrics in its tags or in a .lrc file beside it")
      }
      let lines = lyrics.lines.map { line in
        (line.time.map { Wording.clock($0) + "\t" } ?? "") + line.text
      }
      return Reply(
        lines.joined(separator: "\n"),
        json: lyrics.lines.map { JSON(["time": $0.time, "text": $0.text]) })
    case .restore(let fresh):
      let socket = ControlSocket(folders: folders)
      guard socket.connect() == nil, let lock = try socket.claim() else {
        throw Failure("The player is running. Run \"segue quit\" first.")
      }
      defer { withExtendedLifetime(lock) {} }
      return Reply(try Backups(library: folders.library).restore(fresh: fresh))
    }
  }

  private func about<Value>(_ path: FilePath, _ work: (MediaHelper) throws -> Value) throws -> Value
  {
    do { return try work(MediaHelper(program: Subprocess.ownProgram)) } catch {
      throw Failure(error).about(path.description)
    }
  }
}
