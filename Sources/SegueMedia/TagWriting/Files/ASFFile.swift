import SegueCore

/// The header of a WMA file: an object that holds a list of objects. One of them, the extension,
/// holds a second such list.
struct ASFFile {
  /// Offsets in the bodies of the header, its extension and the file's properties.
  private enum Layout {
    static let headerChildCount: Range<Int> = 0..<4
    static let headerChildren: Int = 6
    static let extensionChildrenSize: Range<Int> = 18..<22
    static let extensionChildren: Int = 22
    static let fileSize: Range<Int> = 16..<24
  }

  let source: any ByteSource
  let start: Int

  /// Those in the header, with the ones in its extension in the place of that.
  func objects() throws -> [ASFObject] {
    let children = try objects(inHeader: readHeader())
    return try children.flatMap { child -> [ASFObject] in
      guard child.id == .headerExtension else { return [child] }
      return try objects(inExtension: child)
    }
  }

  func sites() throws -> [TagSite] {
    let header = try readHeader()
    let children = try objects(inHeader: header)
    let sizes = [header.size] + (try fileSizes(in: children, of: header))
    var sites: [TagSite] = []
    for child in children where child.id != .properties {
      if child.id == .headerExtension {
        sites += try self.sites(inExtension: child, countedBy: sizes)
      } else {
        sites.append(try site(of: child, countedBy: sizes))
      }
    }
    func addIfAbsent(_ tag: any StoredTag, as id: ASFObject.GUID) {
      guard !children.contains(where: { $0.id == id }) else { return }
      sites.append(newSite(of: tag, id: id, in: header, countedBy: sizes))
    }
    addIfAbsent(ASFDescription(), as: .description)
    addIfAbsent(ASFAttributes(), as: .extendedDescription)
    return sites
  }

  private func readHeader() throws -> ASFObject {
    try ASFObject(in: source, at: start, before: source.length ?? 0)
  }

  private func objects(inHeader header: ASFObject) throws -> [ASFObject] {
    try ASFObject.all(in: source, range: header.body.dropFirst(Layout.headerChildren))
  }

  private func objects(inExtension object: ASFObject) throws -> [ASFObject] {
    try ASFObject.all(in: source, range: object.body.dropFirst(Layout.extensionChildren))
  }

  /// A recording of a broadcast states no true file size, and so has none here.
  private func fileSizes(in children: [ASFObject], of header: ASFObject) throws -> [StoredNumber] {
    let properties = children.filter { $0.id == .properties }
    let stated = properties.map { $0.number(at: Layout.fileSize) }
    return try stated.filter { try $0.value(in: source) >= header.range.count }
  }

  private func sites(
    inExtension object: ASFObject, countedBy outerSizes: [StoredNumber]
  ) throws -> [TagSite] {
    let sizes = outerSizes + [object.size, object.number(at: Layout.extensionChildrenSize)]
    return try objects(inExtension: object).map { try site(of: $0, countedBy: sizes) }
  }

  private func site(of object: ASFObject, countedBy sizes: [StoredNumber]) throws -> TagSite {
    let body = try source.tagBytes(in: object.body, of: ASFObject.format)
    let tag: any StoredTag =
      switch object.id {
      case .description: try ASFDescription(body)
      case .extendedDescription: try ASFAttributes(body, kind: .extended)
      case .metadata: try ASFAttributes(body, kind: .metadata)
      case .metadataLibrary: try ASFAttributes(body, kind: .library)
      default: OpaqueTag(ASFObject.format, bytes: body)
      }
    let isMain = object.id == .description || object.id == .extendedDescription
    return TagSite(tag: tag, isMain: isMain) { body in
      ByteChange.replacing(object.range, with: ASFObject.bytes(object.id, body), countedBy: sizes)
    }
  }

  private func newSite(
    of tag: any StoredTag, id: ASFObject.GUID, in header: ASFObject, countedBy sizes: [StoredNumber]
  ) -> TagSite {
    TagSite(tag: tag, isMain: true) { body in
      let end = header.range.upperBound
      let object = ASFObject.bytes(id, body)
      let insertion = ByteChange.replacing(end..<end, with: object, countedBy: sizes)
      return insertion + [.add(1, to: header.number(at: Layout.headerChildCount))]
    }
  }
}
