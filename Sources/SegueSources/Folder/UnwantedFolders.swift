import SegueCore
import SegueSystem

/// The folders whose files are no part of a collection, though they are not hidden.
enum UnwantedFolders {
  /// A file of this name keeps its folder out, as on Android.
  static let marker: FilePath = ".nomedia"

  /// Recycle bins, snapshots and thumbnails of Windows, macOS and the makers of NAS boxes. Case
  /// counts, since "Recycler" is an album.
  private static let names: Set<FilePath> = [
    "$RECYCLE.BIN", "$Recycle.Bin", "RECYCLER", "RECYCLED", "System Volume Information",
    "Network Trash Folder", "lost+found",
    "#recycle", "#snapshot", "@eaDir", "@sharesnap",
    "@Recycle", "@Recently-Snapshot", "@__thumb", "@Transcode",
    "~snapshot", "~snapshots",
  ]
  /// Samba's name for a snapshot goes on with its time.
  private static let snapshotPrefix: String = "@GMT-"

  static func includes(name: FilePath) -> Bool {
    names.contains(name) || name.bytes.starts(with: snapshotPrefix.utf8)
  }

  static func includes(_ folder: FilePath) -> Bool {
    includes(name: folder.name) || FileSystem.exists(folder / marker)
  }
}
