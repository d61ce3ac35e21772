import SegueCore

/// Tells one of a file's tags from the others. It is the same in an edited copy.
struct TagID: Hashable, Sendable {
  let format: String
  /// How many tags of its format come before it.
  let occurrence: Int
}

/// All the tags of one file.
struct FileTags {
  /// What it takes to write some fields.
  struct Rewrite {
    var changes: [ByteChange] = []
    /// The entries that those fields had.
    var replaced: [TagID: EntriesByPosition] = [:]
  }

  private var sites: [(id: TagID, site: TagSite)] = []

  init(_ source: any ByteSource, container: Container) throws {
    let leading = try EdgeTags.leading(in: source, areMain: container == .mp3)
    let others = try Self.sites(of: container, in: source, from: leading.end)
    var counts: [String: Int] = [:]
    for site in leading.sites + others {
      let id = TagID(format: site.tag.format, occurrence: counts[site.tag.format, default: 0])
      counts[id.format] = id.occurrence + 1
      sites.append((id: id, site: site))
    }
  }

  /// Says how the file must change to hold `wanted`. `known` is what its tags say now.
  func changes(toReach wanted: FieldState, known: [TaggedFile.Property]) throws -> Rewrite {
    let fields = wanted.fields
    var rewrite = Rewrite()
    for (id, site) in sites {
      var tag = site.tag
      let earlier = wanted.entries[id]
      // Other players read only the main tag once there is one.
      let isNewMainTag = site.isMain && tag.entries.isEmpty
      if isNewMainTag, earlier == nil { tag.takeOver(known) }
      rewrite.replaced[id] = tag.entries(of: fields)
      if let earlier {
        tag.restore(earlier, of: fields)
      } else {
        for (field, values) in wanted.orderedValues {
          tag.set(field, to: values, adding: site.isMain)
        }
      }
      if tag.entries != site.tag.entries {
        rewrite.changes += try site.store(tag.rendered())
      }
    }
    return rewrite
  }

  /// The format of the first tag in which a copy differs by more than these fields.
  func firstDifference(from copy: FileTags, apartFrom fields: Set<Field>) -> String? {
    let copied = Dictionary(uniqueKeysWithValues: copy.sites)
    for (id, site) in sites where !site.tag.entries.isEmpty {
      let rest = site.tag.entries(except: fields)
      if copied[id]?.tag.entries(except: fields) != rest { return id.format }
    }
    return nil
  }

  private static func sites(
    of container: Container, in source: any ByteSource, from start: Int
  ) throws -> [TagSite] {
    switch container {
    case .mp3: try EdgeTags.trailing(in: source, areMain: false)
    case .ape, .wavpack, .musepack: try EdgeTags.trailing(in: source, areMain: true)
    case .flac:
      try FLACFile.sites(in: source, from: start) + EdgeTags.trailing(in: source, areMain: false)
    case .vorbis: try OggFile(source: source, start: start, codec: .vorbis).sites()
    case .opus: try OggFile(source: source, start: start, codec: .opus).sites()
    case .oggFlac: try OggFile(source: source, start: start, codec: .flac).sites()
    case .speex: try OggFile(source: source, start: start, codec: .speex).sites()
    case .mp4: try MP4File(source: source, start: start).sites()
    case .wav: try ChunkedFile(source: source, start: start, isBigEndian: false).sites()
    case .aiff: try ChunkedFile(source: source, start: start, isBigEndian: true).sites()
    case .asf: try ASFFile(source: source, start: start).sites()
    case .dts, .spdif, .other: throw Failure.unwritableFormat
    }
  }
}
