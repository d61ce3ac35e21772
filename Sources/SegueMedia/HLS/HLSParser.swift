import SegueCore

/// Reads an `HLSPlaylist`, line by line.
struct HLSParser {
  private struct Variant {
    var reference: String = ""
    let bandwidth: Int
    let hasPicture: Bool
  }

  private static let pictureCodecs: [String] = ["avc", "hvc", "hev", "av01", "vp0", "dvh"]
  /// Sums of smaller numbers cannot overflow.
  private static let plausibleNumbers: Range<Int> = 0..<(1 << 60)
  private static let targetSeconds: ClosedRange<Double> = 1...600

  private var playlist: HLSPlaylist = HLSPlaylist()
  private var variants: [Variant] = []
  /// The sound tracks that are offered apart from any picture, the default first.
  private var renditions: [String] = []
  /// What the tags have said of the next address.
  private var nextVariant: Variant?
  private var next: HLSPlaylist.Segment = HLSPlaylist.Segment(
    resource: HLSPlaylist.Resource(reference: ""), number: 0, seconds: 0, followsBreak: false)

  static func parse(_ bytes: [UInt8]) throws -> HLSPlaylist {
    var parser = HLSParser()
    for line in TextDecoding.decode(bytes).lines.map(\.trimmed) where !line.isEmpty {
      if line.hasPrefix("#") {
        let (name, value) = line.cut(at: ":") ?? (line, "")
        try parser.read(tag: name, value: value)
      } else {
        parser.read(address: line)
      }
    }
    parser.playlist.variants = parser.variantsInOrder
    return parser.playlist
  }

  /// Sound alone in its best quality, and then the least picture that comes with it.
  private var variantsInOrder: [String] {
    let sounds = variants.filter { !$0.hasPicture }.sorted { $0.bandwidth > $1.bandwidth }
    let films = variants.filter(\.hasPicture).sorted { $0.bandwidth < $1.bandwidth }
    return (sounds.map(\.reference) + renditions + films.map(\.reference)).uniqued()
  }

  private mutating func read(address: String) {
    if var variant = nextVariant.take() {
      variant.reference = address
      return variants.append(variant)
    }
    next.resource.reference = address
    playlist.segments.append(next)
    next.number += 1
    next.resource.range = nil
    next.title = nil
    next.followsBreak = false
  }

  private mutating func read(tag: String, value: String) throws {
    switch tag {
    case "#EXTINF":
      let (seconds, title) = value.cut(at: ",") ?? (value, "")
      next.seconds = Wording.seconds(from: seconds) ?? 0
      next.title = Self.title(in: title)
    case "#EXT-X-BYTERANGE":
      let start = playlist.segments.last?.resource.range?.upperBound ?? 0
      next.resource.range = try Self.range(value, after: start)
    case "#EXT-X-MAP":
      let attributes = Self.attributes(in: value)
      let range = try attributes["BYTERANGE"].map { try Self.range($0, after: 0) }
      next.header = attributes["URI"].map { HLSPlaylist.Resource(reference: $0, range: range) }
    case "#EXT-X-MEDIA-SEQUENCE":
      next.number = try Self.number(value)
    case "#EXT-X-DISCONTINUITY":
      next.followsBreak = true
    case "#EXT-X-TARGETDURATION":
      playlist.targetSeconds = (Wording.seconds(from: value) ?? 0).clamped(to: Self.targetSeconds)
    case "#EXT-X-ENDLIST":
      playlist.isFinished = true
    case "#EXT-X-PLAYLIST-TYPE":
      if value == "VOD" { playlist.isFinished = true }
    case "#EXT-X-KEY":
      guard Self.attributes(in: value)["METHOD"] == "NONE" else {
        throw Failure(
          "It is an encrypted HLS stream, which Segue does not play", kind: .unsupported)
      }
    case "#EXT-X-STREAM-INF":
      nextVariant = Self.variant(with: Self.attributes(in: value))
    case "#EXT-X-MEDIA":
      let attributes = Self.attributes(in: value)
      guard attributes["TYPE"] == "AUDIO", let reference = attributes["URI"] else { return }
      renditions.insert(reference, at: attributes["DEFAULT"] == "YES" ? 0 : renditions.count)
    default:
      break
    }
  }
}

// MARK: - Values

extension HLSParser {
  private static func variant(with attributes: [String: String]) -> Variant {
    let codecs = attributes["CODECS"] ?? ""
    let hasPicture =
      attributes["RESOLUTION"] != nil || pictureCodecs.contains { codecs.contains($0) }
    return Variant(bandwidth: Int(attributes["BANDWIDTH"] ?? "") ?? 0, hasPicture: hasPicture)
  }

  /// Some stations write it as attributes, and some packagers write that they have none.
  private static func title(in text: String) -> String? {
    guard text.contains("=\"") else { return text == "no desc" ? nil : text.tidied }
    let attributes = attributes(in: text)
    return [attributes["ARTIST"], attributes["TITLE"]].compactMap { $0?.tidied }
      .joined(separator: " - ").nonEmpty
  }

  /// Reads `NAME=value,NAME="a value, quoted"`.
  private static func attributes(in text: String) -> [String: String] {
    var isInQuotes = false
    let pairs = text.split { character in
      if character == "\"" { isInQuotes.toggle() }
      return character == "," && !isInQuotes
    }
    var attributes: [String: String] = [:]
    for (name, value) in pairs.compactMap({ $0.cut(at: "=") }) {
      attributes[name.uppercased()] = value.filter { $0 != "\"" }
    }
    return attributes
  }

  /// Reads `length@start`, or a length alone.
  private static func range(_ text: String, after previousEnd: Int) throws -> Range<Int> {
    let (length, stated) = text.cut(at: "@") ?? (text, String(previousEnd))
    let start = try number(stated)
    return start..<(start + max(1, try number(length)))
  }

  private static func number(_ text: String) throws -> Int {
    guard let number = Int(text), plausibleNumbers.contains(number) else {
      let shown = text.prefix(20).trimmed.withoutControls
      throw Failure("Its HLS playlist has \"\(shown)\" in place of a number", kind: .unsupported)
    }
    return number
  }
}
