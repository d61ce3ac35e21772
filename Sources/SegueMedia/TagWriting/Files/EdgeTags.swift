import SegueCore

/// The tags that stand before and after a file proper.
enum EdgeTags {
  /// The ID3v2 tags, and where they end. With `areMain`, the first is the main tag, and is made if
  /// there is none.
  static func leading(
    in source: any ByteSource, areMain: Bool
  ) throws -> (sites: [TagSite], end: Int) {
    var sites: [TagSite] = []
    var end = 0
    while let header = ID3v2Header(try source.bytes(ID3v2Header.size, at: end)) {
      guard sites.count < Limits.tagEntries else { throw Failure.tooManyEntries }
      let range = end..<(end + header.tagSize)
      let tag = try ID3v2Tag(source.tagBytes(in: range, of: "ID3v2 tag"))
      sites.append(TagSite(tag, isMain: areMain && sites.isEmpty, at: range))
      end = range.upperBound
    }
    if areMain, sites.isEmpty {
      sites.append(TagSite(ID3v2Tag(), isMain: true, at: 0..<0))
    }
    return (sites: sites, end: end)
  }

  /// The APE and ID3v1 tags. With `areMain`, the APE tag is the main one, and is made if there is
  /// none.
  static func trailing(in source: any ByteSource, areMain: Bool) throws -> [TagSite] {
    let audioEnd = try ID3Reader.audioEnd(of: source)
    let fileEnd = source.length ?? 0
    let apeEnd = fileEnd - (audioEnd.version1?.count ?? 0)
    let apeRange = audioEnd.offset..<apeEnd
    var sites: [TagSite] = []
    if audioEnd.apeFooter != nil {
      let tag = try APETag(source.tagBytes(in: apeRange, of: "APE tag"))
      sites.append(TagSite(tag, isMain: areMain, at: apeRange))
    } else if areMain {
      sites.append(TagSite(APETag(), isMain: true, at: apeRange))
    }
    if let version1 = audioEnd.version1 {
      sites.append(TagSite(ID3v1Tag(version1), isMain: false, at: apeEnd..<fileEnd))
    }
    return sites
  }
}
