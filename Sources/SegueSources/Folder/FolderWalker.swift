import SegueCore
import SegueMedia
import SegueSystem

/// Lists the audio files, cue sheets and playlists below a path without opening any.
package struct FolderWalker {
  /// What has been found in one folder so far.
  private struct Findings {
    var listing: FolderListing
    var folders: [FilePath] = []
    /// Those of the folders that are links.
    var links: Set<FilePath> = []
  }

  private let root: FilePath
  private let realRoot: FilePath
  /// What was named outright is taken even if it is hidden or has an unusual extension.
  private let chosen: Set<FilePath>
  /// The real paths of what is listed anyway: the sources, and the folders that links have led to.
  /// A link into one of them would only add a second name.
  var covered: [FilePath]
  var watcher: FolderWatcher?
  var warn: (String) -> Void = { _ in }
  /// Without it, listings lack the sheets of the folders that are not walked through.
  var sheetFinder: SheetFinder?

  init(root: FilePath, realRoot: FilePath, chosen: Set<FilePath>) {
    self.root = root
    self.realRoot = realRoot
    self.chosen = chosen
    covered = [realRoot]
  }

  /// The files at or below a path that need not be in any source.
  package static func listings(
    at path: FilePath,
    warn: @escaping (String) -> Void
  ) -> [FolderListing] {
    let realPath = FileSystem.realPath(path) ?? path
    var walker = FolderWalker(root: path, realRoot: realPath, chosen: [path])
    walker.warn = warn
    var listings: [FolderListing] = []
    walker.walk(path) { listings.append($0) }
    return listings
  }

  /// The target may be a folder, a file, or something that has gone.
  mutating func walk(_ target: FilePath, visit: (FolderListing) throws -> Void) rethrows {
    var found = Findings(listing: FolderListing(path: target.parent, onlyName: target.name))
    guard !isInUnwantedFolder(target) else { return }
    do {
      if let status = try FileSystem.statusIfPresent(target, followingLinks: target == root) {
        add(target, kind: status.kind, stamp: status.stamp, to: &found)
      }
    } catch {
      return try report(error, at: target, visit)
    }
    // The folder above the root is no part of the source, unless the root is a file in it.
    let isRootFolder = target == root && !found.folders.isEmpty
    if !found.listing.files.isEmpty, let sheets = sheetFinder?.sheets(near: target.parent) {
      found.listing.sheets = sheets
    }
    if !isRootFolder { try visit(found.listing) }
    for folder in found.folders {
      let lister = FolderLister(watcher: watcher)
      defer { lister.stop() }
      let depth = folder.components.count - root.components.count
      found.listing.sheets = sheetFinder?.sheets(above: folder) ?? NearbySheets()
      try descend(into: folder, from: found, depth: depth, with: lister, visit)
    }
  }

  private func isInUnwantedFolder(_ path: FilePath) -> Bool {
    sequence(first: path.parent, next: \.parent)
      .prefix { $0 != root && root.contains($0) }
      .contains { UnwantedFolders.includes($0) && !leadsToChosen($0) }
  }

  private func leadsToChosen(_ path: FilePath) -> Bool {
    path == root || chosen.contains(where: path.contains)
  }

  private mutating func descend(
    into folder: FilePath,
    from above: Findings,
    depth: Int,
    with lister: FolderLister,
    _ visit: (FolderListing) throws -> Void
  ) rethrows {
    guard depth <= Limits.folderDepth else {
      return warn(
        "Left out a folder that is more than \(Limits.folderDepth) levels deep in \(root)")
    }
    var found = Findings(listing: FolderListing(path: folder))
    do {
      let children = try lister.children(of: folder)
      let isMarked = children.contains { $0.name == UnwantedFolders.marker }
      if isMarked, !leadsToChosen(folder) { return }
      found.listing.sheets = NearbySheets(among: children, of: folder, parent: above.listing.sheets)
      for child in children {
        add(folder / child.name, kind: child.kind, stamp: child.stamp, to: &found)
      }
    } catch {
      return try report(error, at: folder, visit)
    }
    let isLink = above.links.contains(folder)
    if folder != root, isLink || FileSystem.isMountPoint(folder) {
      found.listing.volume = Volume(path: folder, kind: isLink ? .link : .mountPoint)
    }
    try visit(found.listing)
    for inner in found.folders {
      try descend(into: inner, from: found, depth: depth + 1, with: lister, visit)
    }
  }

  /// What cannot be read has not been deleted.
  private func report(
    _ error: any Error, at path: FilePath, _ visit: (FolderListing) throws -> Void
  ) rethrows {
    let failure = Failure(error)
    guard failure.kind != .notFound else { return }
    warn("Cannot read \(path): \(failure)")
    let volume = Volume(path: path, kind: .unreadable, problem: failure.message)
    try visit(FolderListing(path: path, volume: volume))
  }

  private mutating func add(
    _ path: FilePath,
    kind: FileSystem.Child.Kind,
    stamp: FileStamp?,
    to found: inout Findings
  ) {
    let name = path.name
    let isUnwanted = name.isHidden || (kind != .file && UnwantedFolders.includes(name: name))
    if isUnwanted, !leadsToChosen(path) { return }
    switch kind {
    case .folder:
      found.folders.append(path)
    case .file:
      let fileExtension = name.fileExtension
      let isAudio = Container.audioExtensions.contains(fileExtension)
      let isPlaylist = !isAudio && PlaylistFile.scannedExtensions.contains(fileExtension)
      guard isAudio || isPlaylist || name.isCueSheet || chosen.contains(path) else { return }
      found.listing.files.append(
        FolderListing.File(name: name, stamp: stamp, isPlaylist: isPlaylist))
    case .link:
      follow(path, into: &found)
    case .other:
      break
    }
  }

  private mutating func follow(_ link: FilePath, into found: inout Findings) {
    guard let real = FileSystem.realPath(link), let target = FileSystem.statusIfReachable(real)
    else {
      // It is listed so that it shows among the skipped files.
      return add(link, kind: .file, stamp: nil, to: &found)
    }
    let leadsAboveRoot = real.contains(realRoot)
    guard !leadsAboveRoot, !isCovered(real) else { return }
    if target.isFolder {
      covered.append(real)
      found.links.insert(link)
    }
    add(link, kind: target.kind, stamp: target.stamp, to: &found)
  }

  /// What is hidden inside a covered folder is not listed there, so a link may bring it in.
  private func isCovered(_ real: FilePath) -> Bool {
    covered.contains { folder in
      folder.contains(real) && !real.relative(to: folder).components.contains(where: \.isHidden)
    }
  }
}

extension FileStatus {
  fileprivate var kind: FileSystem.Child.Kind {
    if isFolder { return .folder }
    if isRegular { return .file }
    return isLink ? .link : .other
  }
}
