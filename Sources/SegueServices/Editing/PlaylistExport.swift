import SegueCore
import SegueMedia
import SegueSystem

/// A file that a playlist may be written to: one that a slip of the name does not destroy.
struct PlaylistExport {
  private static let ownExtensions: Set<String> = ["m3u", "m3u8"]
  private static let otherPlaylistExtensions: Set<String> = ["pls", "xspf", "wpl", "cue"]
  private static let header: [UInt8] = Array("#EXTM3U".utf8)

  private let file: FilePath

  init(to file: FilePath) throws {
    self.file = file
    let suffix = file.fileExtension
    guard !Self.ownExtensions.contains(suffix) else { return }

    let isOtherFormat =
      Container.audioExtensions.contains(suffix) || Self.otherPlaylistExtensions.contains(suffix)
    guard !isOtherFormat, file.name != "-" else {
      throw Failure(
        "Playlists are exported as M3U8 files, so \(file) is the wrong name. Name it .m3u8.")
    }
    guard try !holdsSomethingElse() else {
      throw Failure(
        "\(file) exists and is not a playlist, so it was left as it is. Choose another name.")
    }
  }

  /// `relative` makes the songs' paths relative to the file's folder.
  func write(_ songs: [Song], relative: Bool) throws {
    let bytes = PlaylistFile.m3u8(songs, relativeTo: relative ? file.parent : nil)
    do {
      try FileSystem.write(bytes, to: file)
    } catch {
      throw Failure(error).about("Cannot write \(file)")
    }
  }

  private func holdsSomethingElse() throws -> Bool {
    guard FileSystem.isRegular(file) else { return false }
    do {
      let start = try File.regular(file).read(Self.header.count, at: 0)
      return !start.isEmpty && start != Self.header
    } catch {
      throw Failure(error).about("Cannot read \(file), so it was left as it is")
    }
  }
}
