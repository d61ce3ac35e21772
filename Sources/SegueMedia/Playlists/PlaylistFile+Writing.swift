import SegueCore
import SegueSystem

extension PlaylistFile {
  /// The counterpart of `startMark`. Segue writes it for other players, and does not read it.
  private static let stopMark: String = "#EXTVLCOPT:stop-time="
  private static let unknownLength: Int = -1

  /// With a `folder`, paths are relative to it.
  package static func m3u8(_ songs: [Song], relativeTo folder: FilePath?) -> [UInt8] {
    var bytes = Array("#EXTM3U\n".utf8)
    for song in songs {
      let seconds = song.audio.duration.map { Int($0.rounded()) } ?? unknownLength
      let label = song.tags.artist.map { "\($0) - \(song.title)" } ?? song.title
      bytes += "#EXTINF:\(seconds),\(label.withoutControls)\n".utf8
      if song.isPart { bytes += "\(startMark)\(song.span.start.json.text)\n".utf8 }
      if let end = song.span.end { bytes += "\(stopMark)\(end.json.text)\n".utf8 }
      bytes += entry(for: song.location, relativeTo: folder)
      bytes.append(UInt8(ascii: "\n"))
    }
    return bytes
  }

  /// An address keeps its password, without which the entry would not play.
  private static func entry(for location: Location, relativeTo folder: FilePath?) -> [UInt8] {
    guard let path = location.filePath, path.isAbsolute else {
      return Array(String(decoding: location.bytes, as: UTF8.self).withoutControls.utf8)
    }
    var entry = folder.map(path.relative) ?? path
    let startsLikeNoEntry = entry.bytes.has("#") || entry.bytes.has(" ")
    if startsLikeNoEntry { entry = "." / entry }
    return survivesAsLine(entry.bytes) ? entry.bytes : Array(path.uri.utf8)
  }

  /// False for a name that would break the line or the file's encoding, or lose its end.
  private static func survivesAsLine(_ bytes: [UInt8]) -> Bool {
    let space = UInt8(ascii: " ")
    let hasControls = bytes.contains { $0 < space }
    return !hasControls && bytes.last != space && String(validating: bytes, as: UTF8.self) != nil
  }
}
