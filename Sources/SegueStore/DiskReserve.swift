import SegueCore
import SegueSystem

/// Room that is kept beside the library and given up when the disk is full. SQLite cannot even open
/// a library without a little, and needs some to record that offline copies have been dropped.
struct DiskReserve {
  private static let size: Int = 512 << 10
  /// With less than this left, the disk counts as full.
  private static let leastFree: Int = 128 << 10

  private let folder: FilePath
  private var file: FilePath { folder / "reserve" }

  init(in folder: FilePath) {
    self.folder = folder
  }

  /// Gives whether the disk is full, or was until now.
  func releaseIfDiskIsFull() throws -> Bool {
    guard try FileSystem.freeBytes(at: folder) < Self.leastFree else { return false }
    FileSystem.remove(file)
    return true
  }

  func keepIfThereIsRoom() {
    take { free in free > 2 * Self.size ? Self.size : 0 }
  }

  /// For when the library is closed: whatever filled the disk would soon use up the rest too.
  func takeBack() {
    take { free in min(free, Self.size) }
  }

  private func take(_ share: (_ free: Int) -> Int) {
    let held = FileSystem.statusIfReachable(file)?.stamp.size ?? 0
    guard held < Self.size else { return }
    do {
      let wanted = share(try FileSystem.freeBytes(at: folder))
      guard wanted > held else { return }
      // Zeros would take no room on a disk that compresses.
      var random = SeededRandom(seed: 1)
      let noise = (0..<wanted / MemoryLayout<UInt64>.size).map { _ in random.next() }
      try File.writable(file).write(noise.withUnsafeBytes { [UInt8]($0) }, at: 0)
    } catch {
      Log.write("Cannot keep room in reserve: \(error)")
    }
  }
}
