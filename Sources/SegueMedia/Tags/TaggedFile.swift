import CTagLib
import SegueCore

/// A file as TagLib reads it.
final class TaggedFile {
  /// One value of any field that TagLib knows, under TagLib's name for it.
  struct Property {
    let name: String
    /// Nil for all that Segue does not know.
    var key: TagKey?
    let text: String
    let claimsLatin1: Bool
    /// Which of the file's tags it is from, counted from the most trusted.
    let layer: Int
  }

  private let cursor: Cursor
  private let handle: OpaquePointer
  private let container: Container

  /// Nil if TagLib does not read this kind of file, or finds this one invalid.
  init?(_ source: any ByteSource, container: Container) throws {
    cursor = Cursor(source)
    let input = segue_tags_input(
      context: cursor.context,
      length: source.length ?? 0,
      read: { Cursor.read($0, into: $1, count: $2) },
      seek: { Cursor.seek($0, by: $1, whence: $2) })
    let opened = segue_tags_open(input, container.rawValue)
    if let failure = cursor.failure {
      segue_tags_close(opened)
      throw failure
    }
    guard let opened else { return nil }
    handle = opened
    self.container = container
  }

  deinit { segue_tags_close(handle) }

  private(set) lazy var properties: [Property] = readProperties()

  var tags: RawTags { RawTags(properties) }

  var audio: AudioProperties {
    let stated = segue_tags_properties(handle)
    var audio = AudioProperties()
    audio.duration = stated.milliseconds.positive.map { Double($0) / 1000 }
    audio.codec = stated.codec.map { String(cString: $0) }
    audio.bitRate = stated.bit_rate.positive
    audio.sampleRate = stated.sample_rate.positive
    audio.channels = stated.channels.positive
    return audio
  }

  /// The front cover, or else the first picture.
  var picture: [UInt8]? {
    var size = 0
    let start = segue_tags_picture(handle, &size)
    return size > 0 ? Array(UnsafeRawBufferPointer(start: start, count: size)) : nil
  }

  private func readProperties() -> [Property] {
    let collect: segue_tags_visitor = { context, layer, name, text, claimsLatin1 in
      guard let context, let name, let text else { return }
      let property = Property(
        name: String(cString: name),
        text: String(cString: text),
        claimsLatin1: claimsLatin1,
        layer: Int(layer))
      context.assumingMemoryBound(to: [Property].self).pointee.append(property)
    }
    var found: [Property] = []
    withUnsafeMutablePointer(to: &found) { segue_tags_visit(handle, collect, $0) }
    for index in found.indices {
      let name = found[index].name
      found[index].key = container == .asf ? TagKey(attribute: name) : TagKey(reportedAs: name)
    }
    return found
  }
}

extension RawTags {
  init(_ properties: [TaggedFile.Property]) {
    for property in properties {
      guard let key = property.key else { continue }
      let text = key.comparableText(property.text, named: property.name)
      add(key, text, claimsLatin1: property.claimsLatin1, layer: property.layer)
    }
  }
}
