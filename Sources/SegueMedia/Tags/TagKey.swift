import SegueCore

/// What a value in a file's tag stands for, whatever its format calls it.
enum TagKey: Hashable, Sendable {
  /// The tags that are not in the field table, because the library does not keep them as text.
  /// Their raw values are their names in a Vorbis comment.
  enum Extra: String, CaseIterable, Sendable {
    case lyrics = "LYRICS"
    case cueSheet = "CUESHEET"
    case trackGain = "REPLAYGAIN_TRACK_GAIN"
    case trackPeak = "REPLAYGAIN_TRACK_PEAK"
    case albumGain = "REPLAYGAIN_ALBUM_GAIN"
    case albumPeak = "REPLAYGAIN_ALBUM_PEAK"
    case r128TrackGain = "R128_TRACK_GAIN"
    case r128AlbumGain = "R128_ALBUM_GAIN"
  }

  case field(Field)
  /// A field under one of its less preferred names, as YEAR is to DATE.
  case synonym(of: Field)
  /// Another tag, which is read when the field is absent.
  case substitute(for: Field)
  case extra(Extra)

  /// The field that it may give a value.
  var field: Field? {
    switch self {
    case .field(let field), .synonym(let field), .substitute(let field): field
    case .extra: nil
    }
  }

  /// The field whose edit replaces this value.
  var editedBy: Field? {
    switch self {
    case .field(let field), .synonym(let field): field
    case .substitute, .extra: nil
    }
  }
}

// MARK: - Finding a key by its name

extension TagKey {
  /// Reads a name in a Vorbis comment, an APE tag or a user-defined ID3 frame, or one that TagLib
  /// or libav reports. It may be in any case and have any spacing.
  init?(named name: String) {
    let start = Self.plain(name.utf8.prefix { !":-".utf8.contains($0) })
    let hasRemark = start.hasSuffix("lyrics") || Self.namesWithRemarks.contains(start)
    guard let key = Self.byPlainName[hasRemark ? start : Self.plain(name.utf8)] else { return nil }
    self = key
  }

  /// Reads a name that TagLib reports. What it has no name for comes as the format and the id.
  init?(reportedAs name: String) {
    let key: TagKey?
    switch name.cut(at: ":") {
    case ("ID3", let id)?: key = TagKey(frameID: ArraySlice(id.utf8))
    case ("INFO", let id)?: key = Field.all.first { $0.keys.riff.contains(id) }.map(TagKey.field)
    case ("MP4", let item)?: key = TagKey(item: item)
    default: key = TagKey(named: name)
    }
    guard let key else { return nil }
    self = key
  }

  /// Reads the name of an item in an MP4 file, as `TagKeys.mp4` has it.
  init?(item name: String) {
    if let field = Self.fieldsByItem[name] {
      self = .field(field)
    } else {
      guard let freeForm = name.cut(at: ":")?.after else { return nil }
      self.init(named: freeForm)
    }
  }

  /// Reads the id of a text frame in any version of ID3v2.
  init?(frameID: ArraySlice<UInt8>) {
    guard let key = Self.byFrameID[frameID.bigEndian] else { return nil }
    self = key
  }

  /// Reads the name of an attribute in a WMA file.
  init?(attribute name: String) {
    let field = Field.all.first { $0.keys.asf == name }
    guard let key = field.map(TagKey.field) ?? TagKey(named: name) else { return nil }
    self = key
  }

  /// Like lyrics, these may have more after their name: an instrument, or who has rated the song.
  private static let namesWithRemarks: Set<String> = ["performer", "rating"]

  private static let fieldsByItem: [String: Field] = {
    // A genre by its number in ID3v1's list, and MediaMonkey's rating.
    var fields: [String: Field] = ["gnre": .genre, "rate": .rating]
    for field in Field.all { fields[field.keys.mp4] = field }
    return fields
  }()

  private static func plain(_ name: some Sequence<UInt8>) -> String {
    let letters = name.filter { !" _-".utf8.contains($0) }
    return String(decoding: letters.map(\.asciiLowercased), as: UTF8.self)
  }

  private static let byPlainName: [String: TagKey] = {
    var keys: [String: TagKey] = [
      "syncedlyrics": .extra(.lyrics),
      "unsyncedlyrics": .extra(.lyrics),
      // ffmpeg writes a user-defined frame that is named after the proper one.
      "uslt": .extra(.lyrics),
    ]
    for extra in Extra.allCases {
      keys[plain(extra.rawValue.utf8)] = .extra(extra)
    }
    for field in Field.all {
      keys[plain(field.keys.ape.utf8)] = .field(field)
      for name in field.keys.vorbis {
        keys[plain(name.utf8)] = name == field.keys.name ? .field(field) : .synonym(of: field)
      }
      if let substitute = field.keys.substitute {
        keys[plain(substitute.name.utf8)] = .substitute(for: field)
      }
    }
    return keys
  }()

  /// An id is read as a number, which spares an import a string for each frame.
  private static let byFrameID: [Int: TagKey] = {
    var keys: [Int: TagKey] = [:]
    for field in Field.all {
      for id in field.keys.id3.ids where !id.contains(":") {
        keys[id.utf8.bigEndian] = .field(field)
      }
      for id in field.keys.substitute?.id3?.ids ?? [] {
        keys[id.utf8.bigEndian] = .substitute(for: field)
      }
    }
    return keys
  }()
}
