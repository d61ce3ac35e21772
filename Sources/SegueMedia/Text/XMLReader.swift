import CExpat
import Glibc
import SegueCore
import SegueSystem

/// Goes through an XML document with expat. It fetches nothing that the document refers to.
package final class XMLReader {
  package struct Element {
    /// In lower case and without its namespace, as are the names of its attributes.
    let name: String
    /// The root's is 0.
    let depth: Int
    var attributes: [String: String] = [:]
    var text: String = ""
    /// The name of the element that it is in.
    var parent: String?

    /// An attribute that is not empty.
    subscript(name: String) -> String? { attributes[name]?.nonEmpty }

    func number(_ name: String) -> Int? { self[name].flatMap { Int($0) } }
  }

  private static let greatestDepth: Int = 100

  private let parser: XML_Parser
  private let visit: (Element) throws -> Void
  /// Checking each of millions of accesses would take a tenth of the time. None outlasts a call.
  @exclusivity(unchecked) private var open: OpenElements = OpenElements()
  private var failure: (any Error)?
  /// Nil until the first element has begun.
  private(set) var rootName: String?

  /// Reads a whole document.
  static func read(_ bytes: [UInt8], visit: @escaping (Element) throws -> Void) throws {
    try XMLReader(visit: visit).read(bytes, isLast: true)
  }

  /// Reads a file of at most `limit` bytes, without holding all of it.
  package static func read(_ path: FilePath, limit: Int, visit: @escaping (Element) throws -> Void)
    throws
  {
    let file = try File.regular(path)
    guard try file.status().stamp.size <= limit else { throw Failure.overLimit("It", bytes: limit) }
    let reader = try XMLReader(visit: visit)
    try file.forEachPiece { bytes, _ in try reader.read(bytes, isLast: false) }
    do {
      try reader.read([], isLast: true)
    } catch {
      throw reader.failure ?? Failure("It is cut off", kind: .unsupported)
    }
  }

  /// It calls `visit` at the end of each element.
  init(visit: @escaping (Element) throws -> Void) throws {
    guard let created = XML_ParserCreate("UTF-8") else { throw Failure("There is no memory left") }
    parser = created
    self.visit = visit
    XML_SetUserData(parser, Unmanaged.passUnretained(self).toOpaque())
    XML_SetStartElementHandler(parser) { context, name, attributes in
      XMLReader.reader(context)?.start(name, attributes: attributes)
    }
    XML_SetEndElementHandler(parser) { context, _ in XMLReader.reader(context)?.end() }
    XML_SetCharacterDataHandler(parser) { context, text, count in
      XMLReader.reader(context)?.open.add(UnsafeRawBufferPointer(start: text, count: Int(count)))
    }
  }

  deinit { XML_ParserFree(parser) }

  /// Reads the document's next bytes, which are UTF-8 whatever they say they are.
  func read(_ bytes: [UInt8], isLast: Bool) throws {
    let status = bytes.withUnsafeBytes { buffer in
      let start = buffer.baseAddress?.assumingMemoryBound(to: CChar.self)
      return XML_Parse(parser, start, Int32(buffer.count), isLast ? 1 : 0)
    }
    if let failure { throw failure }
    guard status == XML_STATUS_OK else {
      let line = XML_GetCurrentLineNumber(parser)
      throw Failure("Its XML is damaged in line \(line)", kind: .unsupported)
    }
  }

  private static func reader(_ context: UnsafeMutableRawPointer?) -> XMLReader? {
    context.map { Unmanaged<XMLReader>.fromOpaque($0).takeUnretainedValue() }
  }

  /// The attributes are names and values in turn, up to a null.
  private func start(
    _ name: UnsafePointer<CChar>?, attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>?
  ) {
    guard let name, var pair = attributes else { return }
    var values: [String: String] = [:]
    while let name = pair[0], let value = pair[1] {
      values[Self.plain(name)] = String(cString: value)
      pair += 2
    }
    let plainName = Self.plain(name)
    if open.depth == 0 { rootName = plainName }
    open.start(plainName, attributes: values)
    if open.depth > Self.greatestDepth {
      stop(with: Failure("Its XML is more than \(Self.greatestDepth) deep", kind: .unsupported))
    }
  }

  private func end() {
    guard let element = open.end(), failure == nil else { return }
    do {
      try visit(element)
    } catch {
      stop(with: error)
    }
  }

  private func stop(with error: any Error) {
    failure = error
    XML_StopParser(parser, 0)
  }

  private static func plain(_ name: UnsafePointer<CChar>) -> String {
    let bytes = UnsafeRawBufferPointer(start: name, count: strlen(name))
    let local = bytes[(bytes.lastIndex(of: UInt8(ascii: ":")).map { $0 + 1 } ?? 0)...]
    return String(unsafeUninitializedCapacity: local.count) { room in
      room.initialize(fromContentsOf: local.lazy.map(\.asciiLowercased))
    }
  }
}

/// The elements that have begun and not yet ended, from the root inwards.
private struct OpenElements {
  private struct Start {
    let name: String
    let attributes: [String: String]
    let textOffset: Int
  }

  private var starts: [Start] = []
  /// That of each element in turn.
  private var text: [UInt8] = []

  var depth: Int { starts.count }

  mutating func start(_ name: String, attributes: [String: String]) {
    starts.append(Start(name: name, attributes: attributes, textOffset: text.count))
  }

  mutating func add(_ piece: UnsafeRawBufferPointer) {
    text.append(contentsOf: piece)
  }

  mutating func end() -> XMLReader.Element? {
    guard let start = starts.popLast() else { return nil }
    defer { text.removeLast(text.count - start.textOffset) }
    return XMLReader.Element(
      name: start.name,
      depth: depth,
      attributes: start.attributes,
      text: text.withUnsafeBytes { String(decoding: $0[start.textOffset...], as: UTF8.self) },
      parent: starts.last?.name)
  }
}
