import SegueCore
import SegueMedia
import SegueSystem

/// What a walk found in one folder.
struct FolderListing: Sendable {
  var path: FilePath
  /// A file without a stamp is a link that leads nowhere.
  var files: [(name: FilePath, stamp: FileStamp?)] = []
  /// Set when only this name was looked for, so that nothing is known of the folder's other files.
  var only: FilePath?
}

/// Lists the audio files below a path without opening any.
struct FolderWalker {
  let source: Source
  /// The real paths of all sources. A link into one of them would only add a second name for what is there anyway.
  let roots: [FilePath]
  /// What was named outright is taken even if it is hidden or has an unusual extension.
  let chosen: Set<FilePath>
  let willList: (FilePath) -> Void
  let warn: (String) -> Void
  private var followed: [FilePath] = []

  init(
    source: Source, roots: [FilePath], chosen: Set<FilePath>,
    willList: @escaping (FilePath) -> Void,
    warn: @escaping (String) -> Void
  ) {
    (self.source, self.roots, self.chosen, self.willList, self.warn) = (
      source, roots, chosen, willList, warn
    )
  }

  mutating func walk(_ target: FilePath, visit: (FolderListing) throws -> Void) throws {
    var listing = FolderListing(path: target.parent, only: target.name)
    var folders: [FilePath] = []
    if let status = try? FileSystem.status(target, followingLinks: target == source.path) {
      let kind: FileSystem.Child.Kind =
        status.isFolder ? .folder : status.isRegular ? .file : status.isLink ? .link : .other
      sort(target, kind: kind, stamp: status.stamp, into: &listing, folders: &folders)
    }
    if folders.isEmpty || target != source.path { try visit(listing) }
    for folder in folders {
      try descend(
        into: folder, depth: folder.components.count - source.path.components.count, visit: visit)
    }
  }

  private mutating func descend(
    into folder: FilePath, depth: Int, visit: (FolderListing) throws -> Void
  ) throws {
    guard depth <= Limits.folderDepth else {
      return warn(
        "Left out a folder that is more than \(Limits.folderDepth) levels deep in \(source.path)")
    }
    willList(folder)
    let children: [FileSystem.Child]
    do {
      children = try FileSystem.children(of: folder) { _ in true }
    } catch {
      return warn("Cannot read the folder \(folder): \(error)")
    }
    var (listing, folders) = (FolderListing(path: folder), [FilePath]())
    for child in children {
      sort(
        folder / child.name, kind: child.kind, stamp: child.stamp, into: &listing, folders: &folders
      )
    }
    try visit(listing)
    for inner in folders { try descend(into: inner, depth: depth + 1, visit: visit) }
  }

  private mutating func sort(
    _ path: FilePath, kind: FileSystem.Child.Kind, stamp: FileStamp?,
    into listing: inout FolderListing,
    folders: inout [FilePath]
  ) {
    let name = path.name
    guard !name.isHidden || path == source.path || chosen.contains(where: path.contains) else {
      return
    }
    let isAudio = Container.audioExtensions.contains(name.fileExtension) || chosen.contains(path)
    switch kind {
    case .folder: folders.append(path)
    case .file: if isAudio { listing.files.append((name, stamp)) }
    case .other: break
    case .link:
      guard let real = FileSystem.realPath(path), let target = try? FileSystem.status(real) else {
        if isAudio { listing.files.append((name, nil)) }
        return
      }
      let isCovered = (roots + followed).contains {
        $0.contains(real) && !real.relative(to: $0).components.contains(where: \.isHidden)
      }
      guard !isCovered, !real.contains(source.realPath) else { return }
      if target.isFolder { followed.append(real) }
      sort(
        path, kind: target.isFolder ? .folder : target.isRegular ? .file : .other,
        stamp: target.stamp, into: &listing,
        folders: &folders)
    }
  }
}
