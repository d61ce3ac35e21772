import SegueCore

/// Reads the binary file in which cmus keeps tags and play counts.
package enum CmusCache {
  private static let version: Int = 13
  private static let headerSize: Int = 8
  /// The flags of a cache from a 64-bit, little-endian machine.
  private static let usualFlags: Int = 1
  private static let alignment: Int = 8

  // Offsets in an entry, which ends in strings: the file's name, its codec and profile, and then
  // the tags' names and values in turn.
  private static let sizeOffset: Int = 0
  private static let playsOffset: Int = 4
  private static let durationOffset: Int = 16
  private static let stringsOffset: Int = 80
  private static let stringsBeforeTags: Int = 3

  /// It holds every file that cmus has ever seen, whether or not that is still in its library.
  package static func songs(in bytes: [UInt8]) throws -> [ForeignSong] {
    try checkHeader(of: bytes)
    var songs: [ForeignSong] = []
    var offset = headerSize
    while offset < bytes.count {
      let size = number(at: offset + sizeOffset, in: bytes[...])
      guard size > stringsOffset, offset + size <= bytes.count else { throw cutOff }
      songs.append(song(in: bytes.part(offset, size)))
      offset += (size + alignment - 1) / alignment * alignment
    }
    return songs
  }

  /// Reads a file's name as cmus spells it. A track of a sheet is `cue:///music/disc.cue/2`.
  package static func place(named name: [UInt8]) -> Place {
    let scheme = "cue://".utf8
    let path = FilePath(bytes: name.dropFirst(scheme.count))
    guard name.starts(with: scheme), let number = Int32(path.name.text) else {
      return Place(Location(bytes: name))
    }
    return Place(.file(path.parent), part: .trackOfSheet(Int(number)))
  }

  private static let cutOff: Failure = Failure("It is cut off or damaged", kind: .unsupported)

  private static func checkHeader(of bytes: [UInt8]) throws {
    guard bytes.count >= headerSize else { throw cutOff }
    guard bytes.has("CTC") else { throw Failure("It is not a cache of cmus", kind: .unsupported) }
    let stated = bytes.number(in: 3..<4)
    guard stated <= version else { throw Failure.newerFormat("\(stated)", than: "\(version)") }
    guard stated == version, bytes.number(in: 4..<headerSize) == usualFlags else {
      let writer = "an old cmus, or on a 32-bit or big-endian machine"
      let advice = "Without it, the playlists can still be brought over"
      throw Failure("It was written by \(writer). \(advice)", kind: .unsupported)
    }
  }

  private static func song(in entry: ArraySlice<UInt8>) -> ForeignSong {
    let strings = entry.dropFirst(stringsOffset).split(
      separator: 0, omittingEmptySubsequences: false)
    var song = ForeignSong(at: place(named: Array(strings[0])))
    song.tally.plays = number(at: playsOffset, in: entry)
    song.label.seconds = Double(number(at: durationOffset, in: entry))
    for pair in strings.dropFirst(stringsBeforeTags).chunks(of: 2) {
      let texts = pair.map { String(decoding: $0, as: UTF8.self) }
      let value = texts[safe: 1]?.nonEmpty
      switch texts[0] {
      case "title": song.label.title = value
      case "artist": song.label.artist = value
      case "album": song.label.album = value
      case "tracknumber": song.label.track = value.flatMap { Int($0.prefix(while: \.isNumber)) }
      default: break
      }
    }
    return song
  }

  private static func number(at offset: Int, in bytes: ArraySlice<UInt8>) -> Int {
    Int(Int32(truncatingIfNeeded: bytes.part(offset, 4).littleEndian))
  }
}
