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
    self.init(tag: tag, isMain: isMain) { bytes in [.replace(range, with: bytes)] }
  }

  /// A part of the file that is only compared.
  init(opaque format: String, at range: Range<Int>, in source: any ByteSource) throws {
    let bytes = try source.tagBytes(in: range, of: format)
    self.init(OpaqueTag(format, bytes: bytes), isMain: false, at: range)
  }
}

extension [TagSite] {
  var hasMain: Bool { contains(where: \.isMain) }
}
