import SegueCore
import SegueSystem

/// Something that a `MediaHelper` can be asked, and the type of its answer.
protocol HelperRequest: Packable {
  associatedtype Answer: Packable

  static var kind: HelperRequestKind { get }

  func perform() throws -> Answer
}

/// The first thing in a request, which says how to unpack the rest.
enum HelperRequestKind: Int {
  case probe, lyrics, allTags, write, picture, fetchedPicture, description, loudness

  var type: any HelperRequest.Type {
    switch self {
    case .probe: ProbeRequest.self
    case .lyrics: LyricsRequest.self
    case .allTags: AllTagsRequest.self
    case .write: WriteRequest.self
    case .picture: PictureRequest.self
    case .fetchedPicture: FetchedPictureRequest.self
    case .description: DescriptionRequest.self
    case .loudness: LoudnessRequest.self
    }
  }
}

struct ProbeRequest: HelperRequest {
  static let kind: HelperRequestKind = .probe

  /// Opening it again would cost a distant mount a request, and all that it has cached of it.
  let file: File
  let pictures: [Range<Int>]

  func perform() throws -> Probe {
    var probe = try Probe(of: ExcerptSource(file), pictures: pictures)
    // Lyrics are long, and an import has no use for them.
    probe.tags.values.removeAll { $0.key == .extra(.lyrics) }
    return probe
  }
}

struct LyricsRequest: HelperRequest {
  static let kind: HelperRequestKind = .lyrics

  let path: FilePath

  func perform() throws -> String? {
    try LyricsFinder.text(for: path)
  }
}

struct AllTagsRequest: HelperRequest {
  static let kind: HelperRequestKind = .allTags

  let path: FilePath

  func perform() throws -> [FileTag] {
    try FileTag.all(in: path)
  }
}

struct WriteRequest: HelperRequest {
  static let kind: HelperRequestKind = .write

  let path: FilePath
  let write: TagWrite

  /// Gives the write that takes it back.
  func perform() throws -> TagWrite {
    try TagWriter(path).write(write)
  }
}

struct PictureRequest: HelperRequest {
  static let kind: HelperRequestKind = .picture

  let location: Location
  let time: Double?
  let side: Int?
  let destination: FilePath

  /// Says whether there was a picture to save.
  func perform() throws -> Bool {
    guard let picture = try CoverFinder.picture(for: location, at: time) else { return false }
    try picture.save(to: destination, side: side)
    return true
  }
}

struct FetchedPictureRequest: HelperRequest {
  static let kind: HelperRequestKind = .fetchedPicture
  let picture: File
  let side: Int?
  let destination: FilePath

  func perform() throws -> Bool {
    let bytes = try picture.read(picture.status().stamp.size, at: 0)
    try Picture(decoding: bytes).save(to: destination, side: side)
    return true
  }
}

struct DescriptionRequest: HelperRequest {
  static let kind: HelperRequestKind = .description

  let song: SongSound

  func perform() throws -> SoundDescription {
    try SoundDescription(of: song)
  }
}

struct LoudnessRequest: HelperRequest {
  static let kind: HelperRequestKind = .loudness

  let album: [SongSound]

  func perform() -> [Result<Loudness, Failure>] {
    Loudness.ofAlbum(album)
  }
}
