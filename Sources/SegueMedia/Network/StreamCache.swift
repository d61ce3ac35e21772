import SegueCore
import SegueSystem

/// Streams on disk. Each has a sparse `.data` file, and a `.parts` file that says what that holds.
/// Neither names the URL, which may have a password in it.
package struct StreamCache: Sendable {
  package struct Usage: Equatable, Sendable {
    package let streams: Int
    package let bytes: Int
  }

  /// A data file, as it was when the folder was listed.
  private struct Listed {
    let path: FilePath
    let status: FileStatus
  }

  package let folder: FilePath

  package init(folder: FilePath) { self.folder = folder }

  package var usage: Usage {
    get throws {
      let streams = try listed()
      return Usage(streams: streams.count, bytes: Self.diskBytes(of: streams))
    }
  }

  /// Drops the streams used longest ago, except those that are playing, until the rest fit. A limit
  /// of 0 also drops those that take no room.
  package func trim(to limit: Int) throws {
    let streams = try listed().sorted { $0.status.stamp.modified < $1.status.stamp.modified }
    var total = Self.diskBytes(of: streams)
    for stream in streams where total > limit || limit == 0 {
      guard let file = try File.regularIfPresent(stream.path) else { continue }
      guard let unused = CachedStream(locking: file, at: stream.path) else { continue }
      unused.remove()
      total -= stream.status.diskBytes
    }
  }

  /// The file's stream, which is empty if it is new. Nil if another player is using it.
  func open(_ file: WebFile) throws -> CachedStream? {
    try FileSystem.makeFolders(folder)
    let name = file.cacheKey.stableName() + file.cacheKey.reversed().stableName()
    let path = folder / FilePath("\(name).\(Self.dataExtension)")
    guard let stream = CachedStream(locking: try File.writable(path), at: path) else { return nil }
    FileSystem.touch(path)
    return stream
  }

  private static let dataExtension: String = "data"

  private static func diskBytes(of streams: [Listed]) -> Int {
    streams.reduce(0) { $0 + $1.status.diskBytes }
  }

  private func listed() throws -> [Listed] {
    var streams: [Listed] = []
    for child in try FileSystem.childrenIfPresent(of: folder) ?? [] {
      guard child.kind == .file, child.name.fileExtension == Self.dataExtension else { continue }
      let path = folder / child.name
      // Another player may just have dropped it.
      guard let status = try FileSystem.statusIfPresent(path) else { continue }
      streams.append(Listed(path: path, status: status))
    }
    return streams
  }
}

/// One stream of the cache, kept from all other users for as long as its file is open.
struct CachedStream: Sendable {
  private static let partsLimit: Int = 1 << 20

  let file: File
  private let dataPath: FilePath
  private var partsPath: FilePath { dataPath.withoutExtension.appending(".parts") }

  fileprivate init?(locking file: File, at path: FilePath) {
    guard file.tryLock() else { return nil }
    self.file = file
    dataPath = path
  }

  /// What was saved, as far as a download can build on it.
  func savedContents() throws -> StreamContents {
    let parts = try FileSystem.contentsIfPresent(of: partsPath, limit: Self.partsLimit) ?? []
    let contents = StreamContents(
      text: String(decoding: parts, as: UTF8.self), storedSize: try file.status().stamp.size)
    // Without a validator there is no telling whether new bytes would belong with the old.
    let hasValidator = contents.validator?.isDoubtful == false
    return hasValidator || contents.isComplete ? contents : StreamContents()
  }

  /// The bytes reach the disk before the claim to hold them does.
  func save(_ contents: StreamContents) throws {
    try file.synchronize()
    try FileSystem.write(Array(contents.text.utf8), to: partsPath)
  }

  /// Withdraws the claim to hold anything.
  func forgetContents() { FileSystem.remove(partsPath) }

  /// What was written stays readable through `file`.
  func remove() {
    forgetContents()
    FileSystem.remove(dataPath)
  }
}
