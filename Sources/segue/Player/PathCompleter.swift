import SegueCore
import SegueSystem

/// Finds the ways in which a typed path could go on.
struct PathCompleter: Sendable {
  let resolver: PathResolver

  /// Each is the whole path as it would be typed, and a folder's ends in a slash. Case is ignored
  /// only if nothing matches exactly, and hidden names are offered only after a dot.
  func completions(of typed: String) throws -> [String] {
    if typed == "~" { return ["~/"] }
    let typedFolder = typed.lastIndex(of: "/").map { String(typed[...$0]) } ?? ""
    let typedName = typed.dropFirst(typedFolder.count)
    let folder = resolver.path(CommandWord(typedFolder.nonEmpty ?? "."))
    guard FileSystem.isFolder(folder) else { return [] }

    var children = try children(of: folder)
    if !typedName.hasPrefix(".") {
      children.removeAll(where: \.name.isHidden)
    }
    var matches = children.filter { $0.name.text.hasPrefix(typedName) }
    if matches.isEmpty {
      matches = children.filter { $0.name.text.lowercased().hasPrefix(typedName.lowercased()) }
    }
    return matches.map { child in
      let linksToFolder = child.kind == .link && FileSystem.isFolder(folder / child.name)
      let slash = child.kind == .folder || linksToFolder ? "/" : ""
      return typedFolder + child.name.text + slash
    }
  }

  private func children(of folder: FilePath) throws -> [FileSystem.Child] {
    do {
      return try FileSystem.children(of: folder)
    } catch {
      throw Failure(error).about(folder.description)
    }
  }
}
