import SegueCore
import SegueStore

/// Compares what a catalog lists with the path index. New files join the index at once. Those that
/// have gone are only noted, since all may be gone merely because a drive is not mounted.
final class Survey {
  /// A listing beside what the index has for its folder.
  private struct Comparison {
    let listing: FolderListing
    let folder: FolderID?
    var indexed: [FilePath: FileRepository.IndexedFile]

    var newNames: [FilePath] {
      listing.files.map(\.name).filter { indexed[$0] == nil }
    }
  }

  /// Files are marked as gone this many to a transaction, so that edits get their turn.
  private static let goneBatch: Int = 2000

  /// Files at or below these paths are imported; the others are only listed.
  let chosen: Set<FilePath>
  /// What must be read.
  private(set) var changed: [ChangedFiles] = []
  private(set) var volumes: [Volume] = []

  private let source: Source
  private let library: Library
  /// The folders of the index that have not been listed yet.
  private var unseenFolders: [FilePath: FolderID] = [:]
  private var goneFiles: [(id: FileID, path: FilePath)] = []
  private var hasFoundFiles: Bool = false

  init(of targets: [FilePath], in source: Source, library: Library) throws {
    self.source = source
    self.library = library
    chosen = try library.read { try $0.sources.chosen(in: source) }
    for target in targets {
      let folders = try library.read { try $0.files.folders(of: source.id, below: target) }
      unseenFolders.merge(folders) { _, new in new }
    }
  }

  /// Gives the counts of the files that need no reading.
  func take(_ listings: [FolderListing]) throws -> ImportCounts {
    volumes += listings.compactMap(\.volume)
    var comparisons = try library.read { database in
      try listings.filter { $0.volume?.isAway != true }.map { try compare($0, in: database) }
    }
    try addWhatIsNew(in: &comparisons)
    var counts = ImportCounts()
    for comparison in comparisons {
      counts += noteChangedFiles(in: comparison)
      noteGoneFiles(in: comparison)
      if !comparison.listing.files.isEmpty { hasFoundFiles = true }
    }
    return counts
  }

  /// Whether every file of the source has gone at once. Ask when all has been listed.
  func looksUnmounted() throws -> Bool {
    guard !hasFoundFiles else { return false }
    return try library.read { database in
      guard try database.sources.hasSongs(source.id) else { return false }
      return try database.files.count(in: source.id) <= allGoneFiles(in: database).count
    }
  }

  /// Marks what was not listed as missing, unless it is only away, and gives whether there was any.
  func forgetWhatHasGone(sparing away: [Volume]) throws -> Bool {
    let spared = Set(away.map(\.path))
    if !spared.isEmpty {
      goneFiles.removeAll { $0.path.isAtOrBelow(anyOf: spared) }
      unseenFolders = unseenFolders.filter { !$0.key.isAtOrBelow(anyOf: spared) }
    }
    guard !goneFiles.isEmpty || !unseenFolders.isEmpty else { return false }
    for files in try library.read(allGoneFiles).chunks(of: Self.goneBatch) {
      try library.write(durable: false) { try $0.files.markGone(files) }
    }
    try library.write(durable: false) { try $0.files.remove(folders: Array(unseenFolders.values)) }
    return true
  }

  private func compare(_ listing: FolderListing, in database: Database) throws -> Comparison {
    let folder =
      if listing.onlyName == nil {
        unseenFolders.removeValue(forKey: listing.path)
      } else {
        try database.files.folder(listing.path, of: source.id)
      }
    let indexed = try folder.map(database.files.files) ?? [:]
    return Comparison(listing: listing, folder: folder, indexed: indexed)
  }

  private func addWhatIsNew(in comparisons: inout [Comparison]) throws {
    var news: [(index: Int, names: [FilePath])] = []
    for (index, comparison) in comparisons.enumerated() {
      let names = comparison.newNames
      let isNewFolder = comparison.folder == nil && comparison.listing.onlyName == nil
      if isNewFolder || !names.isEmpty { news.append((index, names)) }
    }
    guard !news.isEmpty else { return }

    let added = try library.write(durable: false) { database in
      guard try database.sources.current(source) != nil else { throw Failure.cancelled }
      let additions = try news.map { index, names in
        let path = comparisons[index].listing.path
        let folder = try comparisons[index].folder ?? database.files.addFolder(path, to: source.id)
        return FileRepository.Addition(folder: folder, path: path, names: names)
      }
      return try database.files.addFiles(additions)
    }
    for (new, entries) in zip(news, added) {
      comparisons[new.index].indexed.merge(zip(new.names, entries)) { _, entry in entry }
    }
  }

  private func noteChangedFiles(in comparison: Comparison) -> ImportCounts {
    let folder = comparison.listing.path
    let isFolderChosen = folder.isAtOrBelow(anyOf: chosen)
    var counts = ImportCounts()
    for file in comparison.listing.files {
      guard isFolderChosen || chosen.contains(folder / file.name) else { continue }
      guard let entry = comparison.indexed[file.name] else { continue }
      if file.stamp == nil || file.stamp != entry.stamp {
        noteChanged(ChangedFiles.File(id: entry.id, name: file.name, stamp: file.stamp), in: folder)
      } else if entry.isSkipped {
        counts.skipped += 1
      } else {
        counts.unchanged += 1
      }
    }
    return counts
  }

  private func noteChanged(_ file: ChangedFiles.File, in folder: FilePath) {
    if changed.last?.folder != folder { changed.append(ChangedFiles(folder: folder)) }
    changed[changed.count - 1].files.append(file)
  }

  private func noteGoneFiles(in comparison: Comparison) {
    let listing = comparison.listing
    // All that was listed is in the index by now, so equal counts mean that nothing has gone.
    guard comparison.indexed.count > listing.files.count else { return }
    let present = Set(listing.files.map(\.name))
    for (name, entry) in comparison.indexed where !present.contains(name) {
      let wasLookedFor = listing.onlyName == nil || listing.onlyName == name
      if wasLookedFor { goneFiles.append((entry.id, listing.path / name)) }
    }
  }

  private func allGoneFiles(in database: Database) throws -> [(id: FileID, path: FilePath)] {
    var gone = goneFiles
    for (folder, id) in unseenFolders {
      for (name, entry) in try database.files.files(in: id) {
        gone.append((entry.id, folder / name))
      }
    }
    return gone
  }
}

extension FilePath {
  /// This absolute path is looked up with each folder above it, so `paths` may be many.
  package func isAtOrBelow(anyOf paths: Set<FilePath>) -> Bool {
    var path = self
    while !paths.contains(path) {
      if path == path.parent { return false }
      path = path.parent
    }
    return true
  }
}
