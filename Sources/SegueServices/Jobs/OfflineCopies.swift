import SegueCore
import SegueSources
import SegueStore
import SegueSystem

/// Keeps the offline copies in step with what the library says is wanted.
final class OfflineCopies: Sendable {
  private let library: Library
  private let folders: Folders
  private let access: SourceAccess
  private let jobs: JobRunner
  private let notices: Notices
  private let latestResults: Monitor<[SourceID: Promise<[Failure]>]> = Monitor([:])

  init(library: Library, folders: Folders, access: SourceAccess, jobs: JobRunner, notices: Notices)
  {
    self.library = library
    self.folders = folders
    self.access = access
    self.jobs = jobs
    self.notices = notices
  }

  /// Starts copying, and gives the sources that the songs come from.
  func keep(_ songs: [SongID]) throws -> Set<SourceID> {
    let due = try library.write { database in
      try songs.forEach(database.copies.want)
      let named = Set(songs)
      return try database.copies.due().filter { copy in
        try database.copies.wantedSongs(of: copy.asset).contains(where: named.contains)
      }
    }
    // Some have a copy already, through another song of their file.
    notices.post(.libraryChanged(.offlineCopies))
    return startCopying(due)
  }

  /// Gives how much has been freed.
  func drop(_ songs: [SongID]) throws -> CopyRepository.Usage {
    defer { notices.post(.libraryChanged(.offlineCopies)) }
    FileSystem.removeDrafts(in: folders.offlineCopies)
    do {
      let (unneeded, freed) = try library.write { database in
        (try database.copies.assets(wantedOnlyBy: songs), try database.copies.drop(songs))
      }
      removeFiles(of: unneeded)
      return freed
    } catch let failure as Failure where failure == .fullDisk(holding: library.path) {
      // The copies themselves must make the room to record that they have gone.
      removeFiles(of: try library.read { try $0.copies.assets(wantedOnlyBy: songs) })
      return try library.write { try $0.copies.drop(songs) }
    }
  }

  /// Starts copying all that is wanted and is not up to date, or whose copy is not as it was left:
  /// a restored library may know of copies that have been dropped or replaced since.
  func catchUp() throws {
    guard try !isFolderAway() else {
      throw Failure("The offline copies cannot be reached in \(folders.offlineCopies)")
    }
    FileSystem.removeDrafts(in: folders.offlineCopies)
    let lost = try library.read { try $0.copies.sizes() }.filter { asset, size in
      FileSystem.statusIfReachable(asset.offlineCopy(in: folders.offlineCopies))?.stamp.size != size
    }
    if !lost.isEmpty {
      try library.write { try lost.keys.forEach($0.copies.markUncopied) }
      notices.post(.libraryChanged(.offlineCopies))
    }
    startCopying(try library.read { try $0.copies.due() })
  }

  func copyWhatIsDue(from source: SourceID) {
    let job = CopyJob(
      from: source, library: library, folders: folders, access: access, notices: notices)
    latestResults.withLock { $0[source] = job.result }
    jobs.start(job)
  }

  /// Waits for the copying that has been started from some sources, and gives what could not be
  /// copied.
  func finish(from sources: Set<SourceID>, console: Console) throws -> [Failure] {
    let results = latestResults.current.filter { sources.contains($0.key) }
    return try results.values.flatMap { result in
      try jobs.wait(for: result, console: console) {
        for source in sources { try jobs.cancel(.copies(from: source)) }
      }
    }
  }

  /// Starts a job for each source that some of these come from, and gives those sources.
  @discardableResult
  private func startCopying(_ due: [CopyRepository.Due]) -> Set<SourceID> {
    let sources = Set(due.map(\.source))
    for source in sources { copyWhatIsDue(from: source) }
    return sources
  }

  /// As when it is a link to a card that has been taken out.
  private func isFolderAway() throws -> Bool {
    let link = try FileSystem.statusIfPresent(folders.offlineCopies, followingLinks: false)
    return link != nil && !FileSystem.exists(folders.offlineCopies)
  }

  private func removeFiles(of assets: [AssetID]) {
    for asset in assets {
      FileSystem.remove(asset.offlineCopy(in: folders.offlineCopies))
    }
  }
}

extension AssetID {
  /// Where its offline copy is kept. Format 1 named it after its song, which had the same number.
  func offlineCopy(in folder: FilePath) -> FilePath {
    folder / FilePath(String(rawValue))
  }
}

extension Song {
  /// Nil unless it has one.
  func offlineCopy(in folder: FilePath) -> FilePath? {
    hasOfflineCopy ? asset.id.offlineCopy(in: folder) : nil
  }
}
