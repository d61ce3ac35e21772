import CTagLib
import SegueCore
import SegueSystem

/// A file opened by TagLib.
final class TaggedFile {
  private let handle: OpaquePointer

  init?(_ path: FilePath, container: Container, writable: Bool = false) {
    guard let opened = path.withCString({ segue_tags_open($0, container.rawValue, writable) }) else { return nil }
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

  var tags: RawTags {
    var tags = RawTags()
    withUnsafeMutablePointer(to: &tags) { pointer in
      segue_tags_visit(
        handle,
        { context, layer, name, value, claimsLatin1 in
          guard let name, let value, let key = RawTags.Key(named: String(cString: name)) else { return }
          context?.assumingMemoryBound(to: RawTags.self).pointee.add(
            key, String(cString: value), claimsLatin1: claimsLatin1, layer: Int(layer))
        }, pointer)
    }
    return tags
  }

  var picture: [UInt8]? {
    var size = 0
    let start = segue_tags_picture(handle, &size)
    return size > 0 ? Array(UnsafeRawBufferPointer(start: start, count: size)) : nil
  }

  /// Replaces the values of some fields.
  func save(_ fields: [RawTags.Key: [String]]) -> Bool {
    for (key, values) in fields { segue_tags_set(handle, key.rawValue.uppercased(), values.joined(separator: "\n")) }
    return segue_tags_save(handle)
  }
}

extension Int32 {
  var positive: Int? { self > 0 ? Int(self) : nil }
}
