import SegueCore
import SegueSystem

/// The cue sheets that may speak of a folder's files: its own, and those of the folder above.
package struct NearbySheets: Sendable {
  package struct Sheet: Sendable {
    let path: FilePath
    let stamp: FileStamp?
  }

  private(set) var own: [Sheet] = []
  private(set) var above: [Sheet] = []
  /// The folder's audio files. They are noted only where there is a sheet.
  private(set) var audioNames: [FilePath] = []
  private var audioHash: Int = 0

  /// None at all.
  package init() {}

  /// `parent` is the same for the folder above.
  package init(among children: [FileSystem.Child], of folder: FilePath, parent: NearbySheets) {
    above = parent.own
    let files = children.lazy.filter { $0.kind == .file || $0.kind == .link }
    for file in files where file.name.isCueSheet && !file.name.isHidden {
      let path = folder / file.name
      own.append(Sheet(path: path, stamp: file.stamp ?? FileSystem.statusIfReachable(path)?.stamp))
    }
    guard !isEmpty else { return }
    for file in files where Container.audioExtensions.contains(file.name.fileExtension) {
      guard !file.name.isHidden else { continue }
      audioNames.append(file.name)
      audioHash = Self.hash(file.name, file.stamp, seed: audioHash)
    }
  }

  package var isEmpty: Bool { own.isEmpty && above.isEmpty }

  /// A file's stamp, changed by all else that its reading depends on. So a file is read again when
  /// a sheet comes, changes or goes, and a sheet when the files do.
  package func stamp(of name: FilePath, being stamp: FileStamp?) -> FileStamp? {
    guard var stamp, !isEmpty else { return stamp }
    var hash = name.isCueSheet ? audioHash : min(audioNames.count, 2)
    for sheet in own + above {
      hash = Self.hash(sheet.path.name, sheet.stamp, seed: hash)
    }
    stamp.modified &+= hash
    return stamp
  }

  private static func hash(_ name: FilePath, _ stamp: FileStamp?, seed: Int) -> Int {
    name.bytes.stableHash(seed: seed &+ (stamp?.size ?? 0) &+ (stamp?.modified ?? 0))
  }
}
