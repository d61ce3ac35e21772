import SegueCore

extension FileTag {
  private static let mostShown: Int = 500

  /// Each on one line, and once however many of the file's tags have it.
  static func all(in path: FilePath) throws -> [FileTag] {
    let source = try FileSource(path)
    let container = try Container.identify(source).container
    var found: [(name: String, text: String)]
    if let tagged = try TaggedFile(source, container: container) {
      found = zip(tagged.properties, repairedTexts(of: tagged.properties)).map { ($0.name, $1) }
      if let picture = tagged.picture { found.append(("PICTURE", Wording.size(picture.count))) }
      if container == .aiff { found += known(in: try RawTags(textChunksOf: source)) }
    } else {
      found = try LibavInput(source, container: container).metadata.map { ($0.name, $0.value) }
      if found.isEmpty { found = known(in: try RawTags(id3OfDSD: source) ?? RawTags()) }
    }
    let tags = found.compactMap { name, text in
      text.tidied.map { FileTag(name: name.tidied?.uppercased() ?? "", value: $0) }
    }
    return Array(tags.uniqued().prefix(mostShown))
  }

  /// Repair goes by no key, so all can pass for comments.
  private static func repairedTexts(of properties: [TaggedFile.Property]) -> [String] {
    let values = properties.map { property in
      RawTags.Value(
        key: .field(.comment), text: property.text, claimsLatin1: property.claimsLatin1, layer: 0)
    }
    return TagRepair.repaired(RawTags(values: values)).values.map(\.text)
  }

  private static func known(in tags: RawTags) -> [(name: String, text: String)] {
    TagRepair.repaired(tags).values.compactMap { value in
      value.key.field.map { ($0.keys.name, value.text) }
    }
  }
}
