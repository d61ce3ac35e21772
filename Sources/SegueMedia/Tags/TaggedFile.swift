import CTagLib
import SegueCore
import SegueSystem

/// A file as TagLib reads it.
final class TaggedFile {
  /// One value of any field that TagLib knows, under TagLib's name for it.
  struct Property {
    let name: String
    let value: String
    let claimsLatin1: Bool
    /// Which of the file's tags it is from, counted from the most trusted.
    let layer: Int
  }

  private let handle: OpaquePointer

  init?(_ path: FilePath, container: Container) {
    guard let opened = path.withCString({ segue_tags_open($0, container.rawValue) }) else {
      return nil
    }
    handle = opened
  }

  deinit { segue_tags_close(handle) }

  var audio: AudioProperties {
    let stated = segue_tags_properties(handle)
    var audio = AudioProperties()
    audio.duration = stated.milliseconds > 0 ? Double(stated.milliseconds) / 1000 : nil
    audio.codec = stated.codec.map { String(cString: $0) }
    (audio.bitRate, audio.sampleRate, audio.channels) = (
      stated.bit_rate.positive, stated.sample_rate.positive, stated.channels.positive
    )
    return audio
  }

  private(set) lazy var properties: [Property] = readProperties()

  private func readProperties() -> [Property] {
    var found: [Property] = []
    withUnsafeMutablePointer(to: &found) { pointer in
      segue_tags_visit(
        handle,
        { context, layer, name, value, claimsLatin1 in
          guard let name, let value else { return }
          let property = Property(
            name: String(cString: name), value: String(cString: value), claimsLatin1: claimsLatin1,
            layer: Int(layer))
          context?.assumingMemoryBound(to: [Property].self).pointee.append(property)
        }, pointer)
    }
    return found
  }

  var tags: RawTags { RawTags(properties) }

  var picture: [UInt8]? {
    var size = 0
    let start = segue_tags_picture(handle, &size)
    return size > 0 ? Array(UnsafeRawBufferPointer(start: start, count: size)) : nil
  }
}

extension RawTags {
  init(_ properties: [TaggedFile.Property]) {
    for property in properties {
      guard let key = Key(named: property.name) else { continue }
      add(key, property.value, claimsLatin1: property.claimsLatin1, layer: property.layer)
    }
  }
}

extension Int32 {
  var positive: Int? { self > 0 ? Int(self) : nil }
}
