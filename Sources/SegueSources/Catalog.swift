import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// The way into one kind of source. It lists what is there, reads what has changed and opens
/// bytes. `Scan` does the rest, which is the same for every kind.
package protocol Catalog: Sendable {
  /// Why the source cannot be reached now, if it cannot.
  func problem() -> String?

  /// Why a volume that an earlier scan has listed is away, if it is.
  func problem(of volume: Volume) throws -> String?

  /// It changes when the source's root is no longer the same folder, as after an unmount.
  var rootIdentity: Int? { get }

  /// Lists the audio files at or below some paths, without opening any. The `chosen` paths were
  /// named outright, so they are listed even where the catalog would pass over them.
  func list(
    _ targets: [FilePath],
    chosen: Set<FilePath>,
    warn: @escaping (String) -> Void,
    visit: (FolderListing) throws -> Void
  ) throws

  /// Reads files, as many at once as suits the source, and advances `control` at each. `save` is
  /// called on the caller's thread, with the readings in groups that each lie in one folder.
  func read(
    _ folders: [ChangedFiles],
    control: JobControl,
    save: ([[FileReading]]) throws -> Void
  ) throws

  func open(_ location: Location) throws -> any ByteSource
}

extension Catalog {
  package func problem(of volume: Volume) throws -> String? { nil }
  package var rootIdentity: Int? { nil }
}

/// The audio files, cue sheets and playlists that are directly in one folder.
package struct FolderListing: Sendable {
  package struct File: Sendable {
    package let name: FilePath
    /// Nil for a link that leads nowhere.
    package let stamp: FileStamp?

    let isPlaylist: Bool
    package var isAudio: Bool { !isPlaylist && !name.isCueSheet }

    init(name: FilePath, stamp: FileStamp?, isPlaylist: Bool = false) {
      self.name = name
      self.stamp = stamp
      self.isPlaylist = isPlaylist
    }
  }

  package let path: FilePath
  package var files: [File] = []
  var sheets: NearbySheets = NearbySheets()
  /// Set when only this name was looked for, so that nothing is known of the folder's other files.
  var onlyName: FilePath?
  /// Set for a folder that is one. If that is away, nothing is known of its files.
  var volume: Volume?
}

/// Files of one folder that are new, or have changed since they were read.
package struct ChangedFiles: Sendable {
  struct File: Sendable {
    let id: FileID
    let name: FilePath
    let stamp: FileStamp?
    /// Whether the listener named this very file.
    var isChosen: Bool = false
  }

  let folder: FilePath
  var sheets: NearbySheets = NearbySheets()
  var files: [File] = []
}

/// A playlist in a source that is new, or has changed since it was read.
package struct ChangedPlaylist: Sendable {
  package let id: FileID
  package let path: FilePath
  package let stamp: FileStamp?
}
