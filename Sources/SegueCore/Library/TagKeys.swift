/// What each format of tag calls a field.
package struct TagKeys: Sendable {
  /// The id of a field's frame in each version of ID3v2.
  package struct ID3: Sendable {
    package let version2: String
    package let version3: String
    package let version4: String
    /// Frames that also speak of the field but are not read. An edit must not leave them stale.
    package let related: [String]

    package var ids: [String] { [version2, version3, version4] }

    init(_ version2: String, _ version3: String, version4: String? = nil, related: [String] = []) {
      self.version2 = version2
      self.version3 = version3
      self.version4 = version4 ?? version3
      self.related = related
    }

    /// For a field that has no frame of its own.
    init(userDefined description: String, related: [String] = []) {
      self.init("TXX:" + description, "TXXX:" + description, related: related)
    }
  }

  /// Another tag, which is read when a file lacks the field and is never written.
  package struct Substitute: Sendable {
    package var name: String
    package var id3: ID3?
  }

  /// Its names in a Vorbis comment. The first is preferred, and is the one that an edit adds.
  /// They also find it in ID3's user-defined frames and in what TagLib and libav report.
  package var vorbis: [String]
  package var id3: ID3
  /// Its item in an MP4 file. A free-form one is `----:` and its name.
  package var mp4: String
  /// This name is understood in the other formats too.
  package var ape: String
  package var asf: String
  /// Its chunks in a WAV file's `INFO` list.
  package var riff: [String] = []
  /// Its chunk in an AIFF file.
  package var aiff: String?
  package var substitute: Substitute?

  /// The preferred of its Vorbis names.
  package var name: String { vorbis[0] }
}

extension TagKeys {
  /// For a field that no format provides for, and that taggers give one name in all.
  init(custom name: String, _ synonyms: String...) {
    self.init(
      vorbis: [name] + synonyms, id3: ID3(userDefined: name),
      mp4: "----:" + name, ape: name, asf: "WM/" + name)
  }
}

/// How files write a field's value.
package enum TagNotation: Sendable {
  case plain
  /// A number, maybe with a total: "3" or "03/12".
  case position
  /// A date in any order, of which the year is kept.
  case date
  /// A name, or a number in ID3v1's list: "Rock", "17" or "(17)".
  case genre
  /// A name, or one of the ways to say "Various Artists".
  case albumCredit
}
