import SegueCore
import SegueSystem

package enum CoverFinder {
  /// The picture file in a song's folder, or its album's, that is named as a cover.
  package static func folderCover(for song: FilePath) -> FilePath? {
    for folder in [song.parent, AlbumGrouping.albumFolder(of: song)].uniqued() {
      let pictures = ((try? FileSystem.children(of: folder)) ?? []).map(\.name).filter {
        ["jpg", "jpeg", "png", "webp"].contains($0.fileExtension)
      }
      for name in ["cover", "folder", "front", "album", "albumart"] {
        if let found = pictures.first(where: { $0.withoutExtension.text.lowercased() == name }) {
          return folder / found
        }
      }
    }
    return nil
  }

  /// A video's frame, or else a song's own cover, or else its folder's.
  static func picture(for path: FilePath, at time: Double?) throws -> Picture {
    let source: any ByteSource =
      try WebAddress(bytes: path.bytes).map { try RemoteSource($0, options: .uncached, cache: nil) }
      ?? FileSource(path)
    let container = try Container.identify(source).container
    let embedded = path.isURL ? nil : TaggedFile(path, container: container)?.picture
    let mayBeVideo =
      path.isURL || ([.mp4, .asf, .other].contains(container) && (embedded == nil || time != nil))
    if mayBeVideo, let video = try? LibavInput(source, container: container, video: true) {
      let length = video.audio.duration ?? 0
      if let time, length > 0.2, time > length {
        throw Failure("It is only \(Wording.clock(length)) long", kind: .unsupported)
      }
      return try video.frame(at: time ?? min(30, length / 10))
    }
    guard
      let bytes = try embedded
        ?? folderCover(for: path).map({
          try FileSystem.contents(of: $0, limit: Limits.pictureBytes)
        })
    else {
      throw Failure("It has no cover, and there is none in its folder", kind: .notFound)
    }
    return try Picture(decoding: bytes)
  }
}
