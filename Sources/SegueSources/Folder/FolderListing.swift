import SegueCore
import SegueMedia
import SegueStore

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
