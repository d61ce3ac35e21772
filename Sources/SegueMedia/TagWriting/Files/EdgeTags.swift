import SegueCore

/// The tags that stand before and after a file proper.
enum EdgeTags {
  /// The ID3v2 tags, and where they end. With `areMain`, the first is the main tag, and is made if there is none.
  static func leading(in source: any ByteSource, areMain: Bool) throws -> (
    sites: [TagSite], end: Int
  ) {
    var sites: [TagSite] = []
    var end = 0
    while let size = ID3Reader.tagSize(header: try source.bytes(10, at: end)) {
      guard sites.count < Limits.tagEntries else { throw Failure.tooManyEntries }
      let range = end..<(end + size)
      let tag = try ID3v2Tag(source.tagBytes(in: range, of: "ID3v2 tag"))
      sites.append(TagSite(tag, isMain: areMain && sites.isEmpty, at: range))
      end = range.upperBound
    }
    if areMain, sites.isEmpty { sites.append(TagSite(ID3v2Tag(), isMain: true, at: 0..<0)) }
    return (sites, end)
  }

  /// The APE and ID3v1 tags. With `areMain`, the APE tag is the main one, and is made if there is none.
  static func trailing(in source: any ByteSource, areMain: Bool) throws -> [TagSite] {
    let (soundEnd, version1, hasAPE) = try ID3Reader.audioEnd(of: source)
    let end = source.length ?? 0
    let apeEnd = end - (version1?.count ?? 0)
    var sites: [TagSite] = []
    if hasAPE || areMain {
      let range = soundEnd..<apeEnd
      guard !hasAPE || range.count >= APETag.footerSize else { throw Failure.damaged("APE tag") }
      let tag = hasAPE ? try APETag(source.tagBytes(in: range, of: "APE tag")) : APETag()
      sites.append(TagSite(tag, isMain: areMain, at: range))
    }
    if let version1 { sites.append(TagSite(ID3v1Tag(version1), isMain: false, at: apeEnd..<end)) }
    return sites
  }
}
