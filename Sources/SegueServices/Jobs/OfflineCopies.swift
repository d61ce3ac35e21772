import SegueCore
import SegueSources
import SegueStore
import SegueSystem

/// Keeps the offline copies in step with what the library says is wanted.
final class OfflineCopies: Sendable {
  private let library: Library
  private let folders: Folders
  private let catalogs: Catalogs
  private let jobs: JobRunner
  private let notices: Notices
  private let latestResult: Monitor<Promise<[Failure]>?> = Monitor(nil)

  init(library: Library, folders: Folders, catalogs: Catalogs, jobs: JobRunner, notices: Notices) {
    self.library = library
    self.folders = folders
    self.catalogs = catalogs
    self.jobs = jobs
    self.notices = notices
  }

  /// The result lists what could not be copied.
  func keep(_ songs: [SongID]) throws -> Promise<[Failure]> {
    try library.write { try songs.forEach($0.copies.want) }
    return copyWhatIsDue()
  }

  /// Gives how much has been freed.
  func drop(_ songs: [SongID]) throws -> (copies: Int, bytes: Int) {
    let freed = try library.write { database in
      let before = try database.copies.usage()
      try songs.forEach(database.copies.drop)
      let after = try database.copies.usage()
      return (copies: before.songs - after.songs, bytes: before.bytes - after.bytes)
    }
    for song in songs {
      FileSystem.remove(song.offlineCopy(in: folders.offlineCopies))
    }
    notices.post(.libraryChanged(.offlineCopies))
    return freed
  }

  /// Starts copying all that is wanted and is not up to date.
  @discardableResult
  func copyWhatIsDue() -> Promise<[Failure]> {
    let job = CopyJob(library: library, folders: folders, catalogs: catalogs, notices: notices)
    latestResult.withLock { $0 = job.result }
    jobs.start(job)
    return job.result
  }

  /// Waits for the copying that has been started, and gives what could not be copied.
  func finish(console: Console) throws -> [Failure] {
    guard let result = latestResult.withLock({ $0.take() }) else { return [] }
    return try jobs.wait(for: result, console: console) { try jobs.cancel(.copies) }
  }
}

extension SongID {
  /// Where the song's offline copy is kept.
  func offlineCopy(in folder: FilePath) -> FilePath {
    folder / FilePath(String(rawValue))
  }
}
