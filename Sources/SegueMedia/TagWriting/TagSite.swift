import SegueCore

/// A tag that a file has or could have, and how to store it there.
struct TagSite {
  let tag: any StoredTag
  /// A main tag gets every edited field. Any other only keeps the fields that it has up to date.
  let isMain: Bool
  /// Given the tag's new bytes, says how the file must change.
  let store: ([UInt8]) throws -> [ByteChange]
}

extension TagSite {
  /// A tag that nothing else in the file counts or points past.
  init(_ tag: any StoredTag, isMain: Bool, at range: Range<Int>) {
    self.init(tag: tag, isMain: isMain) { [.replace(range, with: $0)] }
  }

  static func opaque(_ format: String, at range: Range<Int>, in source: any ByteSource) throws
    -> TagSite
  {
    TagSite(
      OpaqueTag(format, bytes: try source.tagBytes(in: range, of: format)), isMain: false, at: range
    )
  }
}

/// All the tags of one file.
struct FileTags {
  /// Each has a name that tells it from the others, and is the same in an edited copy.
  private(set) var sites: [(name: String, site: TagSite)] = []

  init(_ source: any ByteSource, container: Container) throws {
    let (leading, start) = try EdgeTags.leading(in: source, areMain: container == .mp3)
    var counts: [String: Int] = [:]
    for site in try leading + Self.sites(of: container, in: source, from: start) {
      counts[site.tag.format, default: 0] += 1
      sites.append(("\(site.tag.format) \(counts[site.tag.format] ?? 0)", site))
    }
  }

  private static func sites(of container: Container, in source: any ByteSource, from start: Int)
    throws -> [TagSite]
  {
    switch container {
    case .mp3: try EdgeTags.trailing(in: source, areMain: false)
    case .ape, .wavpack, .musepack: try EdgeTags.trailing(in: source, areMain: true)
    case .flac:
      try FLACFile.sites(in: source, from: start) + EdgeTags.trailing(in: source, areMain: false)
    case .vorbis: try OggFile(source, codec: .vorbis).sites(from: start)
    case .opus: try OggFile(source, codec: .opus).sites(from: start)
    case .oggFlac: try OggFile(source, codec: .flac).sites(from: start)
    case .speex: try OggFile(source, codec: .speex).sites(from: start)
    case .mp4: try MP4File(source, from: start).sites()
    case .wav: try ChunkedFile(source, from: start, isBigEndian: false).sites()
    case .aiff: try ChunkedFile(source, from: start, isBigEndian: true).sites()
    case .asf: try ASFFile(source, from: start).sites()
    case .dts, .spdif, .other: throw Failure.unwritableFormat
    }
  }

  /// Says how the file must change to hold `wanted`, and gives the entries that are replaced, by tag.
  /// `known` is what its tags say now.
  func changes(toReach wanted: FieldState, known: [TaggedFile.Property]) throws -> (
    changes: [ByteChange], replaced: [String: [Int: TagEntry]]
  ) {
    var changes: [ByteChange] = []
    var replaced: [String: [Int: TagEntry]] = [:]
    for (name, site) in sites {
      var tag = site.tag
      // Other players read only the main tag once there is one.
      if site.isMain, tag.entries.isEmpty, wanted.entries[name] == nil { tag.takeOver(known) }
      replaced[name] = tag.entries(of: wanted.keys)
      if let earlier = wanted.entries[name] {
        tag.restore(earlier, of: wanted.keys)
      } else {
        for (key, values) in wanted.orderedValues { tag.set(key, to: values, adding: site.isMain) }
      }
      if tag.entries != site.tag.entries { changes += try site.store(tag.rendered()) }
    }
    return (changes, replaced)
  }

  /// The format of the first tag in which a copy differs by more than these fields.
  func firstDifference(from copy: FileTags, apartFrom keys: Set<RawTags.Key>) -> String? {
    let copied = Dictionary(uniqueKeysWithValues: copy.sites.map { ($0.name, $0.site.tag) })
    let differing = sites.first { name, site in
      !site.tag.entries.isEmpty
        && copied[name]?.entries(except: keys) != site.tag.entries(except: keys)
    }
    return differing?.site.tag.format
  }
}

extension Failure {
  static let unwritableFormat: Failure = Failure(
    "Tags cannot be written to this format", kind: .unsupported)
}
