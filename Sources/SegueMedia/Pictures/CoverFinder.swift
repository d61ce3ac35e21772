import SegueCore
import SegueSystem

/// Finds the picture that goes with a song or a video.
package enum CoverFinder {
  /// What covers are called, the surest first.
  private static let coverNames: [String] = ["cover", "folder", "front", "album", "albumart"]
  private static let pictureExtensions: Set<String> = ["jpg", "jpeg", "png", "webp", "gif", "bmp"]
  /// Words in the names of the other scans of a release.
  private static let wordsOfOtherScans: Set<Substring> = [
    "back", "rear", "inlay", "inside", "tray", "booklet", "artist", "spectrogram", "spectrum",
  ]
  /// A stream that is no longer than this is a still picture, which shows at every time.
  private static let longestStillSeconds: Double = 0.2
  /// A video's own picture is taken a tenth of the way in, past any fade, but no later than this.
  private static let latestPosterSeconds: Double = 30

  /// The picture file in a song's folder, or its album's, that is named as a cover or is the only
  /// one that could be.
  package static func folderCover(for song: FilePath) -> FilePath? {
    var likely: FilePath?
    for folder in [song.parent, DiscName.albumFolder(of: song)].uniqued() {
      let pictures = pictures(in: folder)
      if let named = namedCover(among: pictures) { return named }
      likely = likely ?? likelyCover(among: pictures)
    }
    return likely
  }

  /// A video's frame, or else a song's own cover, or else its folder's. Nil if there is none.
  static func picture(for location: Location, at time: Double?) throws -> Picture? {
    let source = try location.openUncached()
    let container = try Container.identify(source).container
    guard let path = location.filePath else {
      // TagLib would seek all over a download. To libav, a cover is a video of one frame.
      return try frame(of: source, container, at: time)
    }

    let embedded = try TaggedFile(source, container: container)?.picture
    let prefersFrame = container.mayHoldVideo && (embedded == nil || time != nil)
    if prefersFrame, let frame = try frame(of: source, container, at: time) { return frame }
    if let embedded { return try Picture(decoding: embedded) }
    guard let cover = folderCover(for: path) else { return nil }
    return try Picture(decoding: FileSystem.contents(of: cover, limit: Limits.pictureBytes))
  }

  static let noCover: Failure = Failure(
    "It has no cover, and there is none in its folder", kind: .notFound)

  private static func pictures(in folder: FilePath) -> [FilePath] {
    do {
      let names = try FileSystem.childrenIfPresent(of: folder)?.map(\.name) ?? []
      return names.filter { pictureExtensions.contains($0.fileExtension) && !$0.isHidden }
        .map { folder / $0 }
    } catch {
      Log.write("Cannot look for a cover in \(folder): \(error)")
      return []
    }
  }

  private static func namedCover(among pictures: [FilePath]) -> FilePath? {
    for name in coverNames {
      if let picture = pictures.first(where: { $0.titleFromName.lowercased() == name }) {
        return picture
      }
    }
    return nil
  }

  /// As "Rook - Tide (front).jpg" is.
  private static func likelyCover(among pictures: [FilePath]) -> FilePath? {
    func words(in picture: FilePath) -> Set<Substring> {
      Set(picture.titleFromName.lowercased().split { !$0.isLetter })
    }
    let fronts = pictures.filter { words(in: $0).isDisjoint(with: wordsOfOtherScans) }
    if let named = fronts.first(where: { !words(in: $0).isDisjoint(with: ["front", "cover"]) }) {
      return named
    }
    if fronts.count == 1 { return fronts[0] }
    // The only picture may well be of an album called "Back Again".
    let titled = pictures.filter { words(in: $0).count > 1 }
    return titled.count == 1 ? titled[0] : nil
  }

  /// Nil if libav finds no video in it that it can open.
  private static func frame(
    of source: any ByteSource,
    _ container: Container,
    at time: Double?
  ) throws -> Picture? {
    guard let video = try LibavInput.video(in: source, container: container) else { return nil }
    let length = video.audio.duration ?? 0
    if let time, length > longestStillSeconds, time > length {
      throw Failure("It is only \(Wording.clock(length)) long", kind: .unsupported)
    }
    return try video.frame(at: time ?? min(length / 10, latestPosterSeconds))
  }
}
