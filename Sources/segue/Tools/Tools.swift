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
    case .help(nil): Reply(Help.overview)
    case .help(let topic?): Reply(try Help.usage(of: topic))
    case .version: version
    case .generate(let document): Reply(Self.text(of: document))
    case .doctor: try Doctor(folders: folders).report(to: console)
    case .config(check: false): Reply(Config.defaultText)
    case .config(check: true): try checkConfig()
    case .cache(let clears): try streamCache(clearing: clears)
    case .restore(let backup): try replaceLibrary { try $0.restore(backup) }
    case .startAfresh: try replaceLibrary { try $0.startAfresh() }
    }
  }

  private var version: Reply {
    Reply("segue \(segueVersion)", json: JSON(["name": "segue", "version": segueVersion]))
  }

  private static func text(of document: ToolCommand.Document) -> String {
    switch document {
    case .man: ManPage.text
    case .reference: ReferencePage.text
    case .bash: Completions.bash
    case .zsh: Completions.zsh
    case .fish: Completions.fish
    }
  }

  /// Lists what the config changes, or fails with its mistakes.
  private func checkConfig() throws -> Reply {
    let config = Config(readingFrom: folders.configFile)
    guard config.problems.isEmpty else { throw Failure(config.problems.joined(separator: "\n")) }
    var lines = ["The config has no mistakes."] + config.changedSettings
    let preset = config.keymapPreset.keymap
    for binding in config.keymap.bindings where !preset.bindings.contains(binding) {
      lines.append("\(binding.key.label) = \(binding.line)")
    }
    return Reply(lines.joined(separator: "\n"))
  }

  private func streamCache(clearing: Bool) throws -> Reply {
    let cache = StreamCache(folder: folders.streams)
    if clearing { try cache.trim(to: 0) }
    let usage = try cache.usage
    let limit = Config(readingFrom: folders.configFile).network.cacheBytes

    let count = Wording.count(usage.streams, "stream")
    let size = "\(Wording.size(usage.bytes)) of at most \(Wording.size(limit))"
    let json = JSON([
      "streams": usage.streams,
      "bytes": usage.bytes,
      "limit": limit,
      "path": cache.folder,
    ])
    return Reply("\(count), \(size), in \(cache.folder)", json: json)
  }

  /// It holds the player's lock, so that none starts meanwhile.
  private func replaceLibrary(_ replace: (Backups) throws -> String) throws -> Reply {
    let socket = ControlSocket(folders: folders)
    guard socket.connect() == nil, let lock = try socket.claim() else {
      throw Failure("The player is running. Run \"segue quit\" first.")
    }
    defer { withExtendedLifetime(lock) {} }
    return Reply(try replace(Backups(library: folders.library)))
  }
}
