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

    var newFiles: [(name: FilePath, isAudio: Bool)] {
      listing.files.filter { indexed[$0.name] == nil }.map { ($0.name, $0.isAudio) }
    }
  }

  private typealias GoneFile = (entry: FileRepository.IndexedFile, path: FilePath)

  /// Files are marked as gone this many to a transaction, so that edits get their turn.
  private static let goneBatch: Int = 2000

  /// Files at or below these paths are imported; the others are only listed.
  let chosen: Set<FilePath>
  /// What must be read.
  private(set) var changed: [ChangedFiles] = []
  private(set) var changedPlaylists: [ChangedPlaylist] = []
  private(set) var volumes: [Volume] = []

  private let source: Source
  private let library: Library
  /// The folders of the index that have not been listed yet.
  private var unseenFolders: [FilePath: FolderID] = [:]
  private var goneFiles: [GoneFile] = []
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
      if comparison.listing.files.contains(where: \.isAudio) { hasFoundFiles = true }
    }
    return counts
  }

  /// Whether every file of the source has gone at once. Ask when all has been listed.
  func looksUnmounted() throws -> Bool {
    guard !hasFoundFiles else { return false }
    return try library.read { database in
      guard try database.sources.hasSongs(source.id) else { return false }
      let goneCount = try allGoneFiles(in: database).count(where: \.entry.isAudio)
      return try database.files.count(in: source.id) <= goneCount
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
      try library.write(durable: false) {
        try $0.files.markGone(files.map { ($0.entry.id, $0.path) })
      }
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
    var news: [(index: Int, files: [(name: FilePath, isAudio: Bool)])] = []
    for (index, comparison) in comparisons.enumerated() {
      let files = comparison.newFiles
      let isNewFolder = comparison.folder == nil && comparison.listing.onlyName == nil
      if isNewFolder || !files.isEmpty { news.append((index, files)) }
    }
    guard !news.isEmpty else { return }

    let added = try library.write(durable: false) { database in
      try database.sources.requireCurrent(source)
      let additions = try news.map { index, files in
        let path = comparisons[index].listing.path
        let folder = try comparisons[index].folder ?? database.files.addFolder(path, to: source.id)
        return FileRepository.Addition(folder: folder, path: path, files: files)
      }
      return try database.files.addFiles(additions)
    }
    for (new, entries) in zip(news, added) {
      let names = new.files.map(\.name)
      comparisons[new.index].indexed.merge(zip(names, entries)) { _, entry in entry }
    }
  }

  private func noteChangedFiles(in comparison: Comparison) -> ImportCounts {
    let listing = comparison.listing
    let isFolderChosen = listing.path.isAtOrBelow(anyOf: chosen)
    var counts = ImportCounts()
    for file in listing.files {
      guard isFolderChosen || chosen.contains(listing.path / file.name) else { continue }
      guard let entry = comparison.indexed[file.name] else { continue }
      let stamp =
        file.isPlaylist ? file.stamp : listing.sheets.stamp(of: file.name, being: file.stamp)
      // A video is read again if it has been named since it was passed over.
      let isNamedVideo = file.isAudio && !entry.isAudio && chosen.contains(listing.path / file.name)
      if stamp == nil || stamp != entry.stamp || isNamedVideo {
        noteChanged(file, id: entry.id, in: listing)
      } else if entry.isSkipped {
        counts.skipped += 1
      } else if entry.isAudio {
        counts.unchanged += 1
      }
    }
    return counts
  }

  private func noteChanged(_ file: FolderListing.File, id: FileID, in listing: FolderListing) {
    let path = listing.path / file.name
    if file.isPlaylist {
      return changedPlaylists.append(ChangedPlaylist(id: id, path: path, stamp: file.stamp))
    }
    if changed.last?.folder != listing.path {
      changed.append(ChangedFiles(folder: listing.path, sheets: listing.sheets))
    }
    changed[changed.count - 1].files.append(
      ChangedFiles.File(id: id, name: file.name, stamp: file.stamp, isChosen: chosen.contains(path))
    )
  }

  private func noteGoneFiles(in comparison: Comparison) {
    let listing = comparison.listing
    // All that was listed is in the index by now, so equal counts mean that nothing has gone.
    guard comparison.indexed.count > listing.files.count else { return }
    let present = Set(listing.files.map(\.name))
    for (name, entry) in comparison.indexed where !present.contains(name) {
      let wasLookedFor = listing.onlyName == nil || listing.onlyName == name
      if wasLookedFor { goneFiles.append((entry, listing.path / name)) }
    }
  }

  private func allGoneFiles(in database: Database) throws -> [GoneFile] {
    var gone = goneFiles
    for (folder, id) in unseenFolders {
      for (name, entry) in try database.files.files(in: id) {
        gone.append((entry, folder / name))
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
