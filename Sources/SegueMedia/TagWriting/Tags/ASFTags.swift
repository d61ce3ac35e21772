import SegueCore

/// The width of most sizes, counts and types in a WMA file's tags.
private let wordSize: Int = 2

/// The body of a WMA file's content description: the sizes of five texts, and then the texts.
struct ASFDescription: StoredTag {
  static let names: [String] = ["Title", "Author", "Copyright", "Description", "Rating"]

  let format: String = "content description"
  var entries: [TagEntry] = []

  init() {}

  init(_ bytes: [UInt8]) throws {
    var texts = TagBytes(bytes, of: format)
    let sizes = try Self.names.map { _ in try texts.takeLittleEndian(wordSize) }
    for (name, size) in zip(Self.names, sizes) where size > 0 {
      // Its "Rating" is for parents, and has no stars.
      let field = Field.all.first { $0.keys.asf == name }
      entries.append(TagEntry(name: name, field: field, bytes: Array(try texts.take(size))))
    }
  }

  func usualName(of field: Field) -> String? {
    Self.names.contains(field.keys.asf) ? field.keys.asf : nil
  }

  func encode(_ values: [String], of field: Field, named name: String) -> [[UInt8]] {
    [values.asOneValue.asfBytes]
  }

  func rendered() -> [UInt8] {
    let texts = Self.names.map { name in entries.first { $0.name == name }?.bytes ?? [] }
    let sizes = texts.flatMap { $0.count.littleEndianBytes(wordSize) }
    return sizes + texts.joined()
  }
}

/// The body of one of the lists of named attributes in a WMA file.
struct ASFAttributes: StoredTag {
  enum Kind: String {
    case extended = "extended content description"
    /// These two hold what does not fit the first, such as a field's further values. An edited
    /// field leaves them.
    case metadata = "metadata object"
    case library = "metadata library"
  }

  private enum ValueType: Int {
    case text = 0
    /// In the extended list it is four bytes wide.
    case boolean = 2
    case doubleWord = 3
  }

  private let kind: Kind
  var entries: [TagEntry] = []

  init() {
    kind = .extended
  }

  init(_ bytes: [UInt8], kind: Kind) throws {
    self.kind = kind
    var list = TagBytes(bytes, of: format)
    let count = try list.takeLittleEndian(wordSize)
    entries = try list.takeEntries(count: count) { attribute in
      let nameBytes =
        switch kind {
        case .extended: try Self.takeExtended(&attribute)
        case .metadata, .library: try Self.takeMetadata(&attribute)
        }
      let name = ID3Encoding.utf16.texts(in: nameBytes).first ?? ""
      return (name: name, field: TagKey(attribute: name)?.editedBy)
    }
  }

  var format: String { kind.rawValue }

  func usualName(of field: Field) -> String? {
    ASFDescription.names.contains(field.keys.asf) ? nil : field.keys.asf
  }

  func encode(_ values: [String], of field: Field, named name: String) -> [[UInt8]] {
    guard kind == .extended else { return [] }
    switch field.kind {
    case .text, .number:
      return [Self.attribute(named: name, type: .text, value: values.asOneValue.asfBytes)]
    case .stars:
      let number = (Int(values[0]) ?? 0).littleEndianBytes(4)
      return [Self.attribute(named: name, type: .doubleWord, value: number)]
    case .flag:
      let truth = values == [Field.flagValue] ? 1 : 0
      return [Self.attribute(named: name, type: .boolean, value: truth.littleEndianBytes(4))]
    }
  }

  func rendered() throws -> [UInt8] {
    guard entries.count <= UInt16.max else { throw Failure.full(format) }
    return entries.count.littleEndianBytes(wordSize) + entryBytes
  }

  private static func attribute(named name: String, type: ValueType, value: [UInt8]) -> [UInt8] {
    var bytes = name.asfBytes.sized(width: wordSize)
    bytes += type.rawValue.littleEndianBytes(wordSize)
    bytes += value.sized(width: wordSize)
    return bytes
  }

  /// Takes a name, a type and a value, and gives the name.
  private static func takeExtended(_ attribute: inout TagBytes) throws -> ArraySlice<UInt8> {
    let name = try attribute.takeSized(width: wordSize)
    try attribute.skip(wordSize)
    _ = try attribute.takeSized(width: wordSize)
    return name
  }

  /// Takes a language, a stream, the name's size, a type, the value's size, the name and the value,
  /// and gives the name.
  private static func takeMetadata(_ attribute: inout TagBytes) throws -> ArraySlice<UInt8> {
    try attribute.skip(2 * wordSize)
    let nameSize = try attribute.takeLittleEndian(wordSize)
    try attribute.skip(wordSize)
    let valueSize = try attribute.takeLittleEndian(2 * wordSize)
    let name = try attribute.take(nameSize)
    try attribute.skip(valueSize)
    return name
  }
}

extension String {
  fileprivate var asfBytes: [UInt8] { (self + "\0").utf16LittleEndianBytes }
}
