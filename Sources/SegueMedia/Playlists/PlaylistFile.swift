import SegueCore

/// Reads M3U, M3U8, PLS and plain lists of paths, and writes M3U8.
package enum PlaylistFile {
  package struct Item: Equatable, Sendable {
    /// The ways to read the entry, likeliest first: as its bytes, and as text in the file's
    /// encoding.
    package var spellings: [FilePath]
    package var title: String?

    package var namesSong: Bool {
      spellings.contains {
        $0.isAbsolute || $0.scheme != nil || Container.audioExtensions.contains($0.fileExtension)
      }
    }
  }

  package static let extensions: Set<String> = ["m3u", "m3u8", "pls", "pl"]

  package static func parse(_ bytes: [UInt8]) throws -> [Item] {
    let decoded = Array(TextDecoding.decode(bytes).utf8)
    var items = try items(in: decoded)
    let isInCodePage = !bytes.contains(0) && String(validating: bytes, as: UTF8.self) == nil
    guard isInCodePage else { return items }
    // The names on disk may be those very bytes, or what Windows in the West means by them.
    let undecoded = try self.items(in: bytes)
    guard undecoded.count == items.count else { return items }
    for index in items.indices {
      let own = undecoded[index].spellings
      let western = own.map { FilePath(Charset.western.decode($0.bytes)) }
      items[index].spellings = (items[index].spellings + own + western).uniqued()
    }
    return items
  }

  private static func items(in plain: [UInt8]) throws -> [Item] {
    guard !plain.prefix(2000).contains(where: { $0 < 9 }) else {
      throw Failure("It is not a playlist but a binary file", kind: .unsupported)
    }
    let raw = plain.split { $0 == 0x0A || $0 == 0x0D }.map { line in
      Array(line.drop { $0 <= 0x20 }.reversed().drop { $0 <= 0x20 }.reversed())
    }.filter { !$0.isEmpty }
    guard !raw.isEmpty else { throw Failure("It is empty", kind: .unsupported) }
    func text(_ bytes: some Collection<UInt8>) -> String {
      String(decoding: bytes, as: UTF8.self)
    }
    func item(_ bytes: [UInt8], title: String?) -> Item {
      let bare =
        bytes.count > 2 && bytes.first == 0x22 && bytes.last == 0x22
        ? Array(bytes.dropFirst().dropLast()) : bytes
      let trimmed = String(validating: bare, as: UTF8.self).map { [FilePath($0.trimmed)] } ?? []
      return Item(spellings: (trimmed + [FilePath(bytes: bare)]).uniqued(), title: title?.tidied)
    }
    if raw.first?.first == UInt8(ascii: "<"), raw.first?.last == UInt8(ascii: ">") {
      throw Failure("It is a web page or XML, not an M3U or PLS playlist", kind: .unsupported)
    }
    if raw.contains(where: { $0.has("#EXT-X-") }) {
      throw Failure("It is an HLS stream, which Segue does not play", kind: .unsupported)
    }
    let pairs = raw.compactMap(numberedPair)
    if pairs.contains(where: { $0.name == "file" })
      || raw.contains(where: { $0.map(\.asciiLowercased).has("[playlist]") && $0.count == 10 })
    {
      let titles = Dictionary(
        pairs.filter { $0.name == "title" }.map { ($0.number, text($0.value)) }
      ) { first, _ in
        first
      }
      return pairs.filter { $0.name == "file" && !$0.value.isEmpty }.sorted {
        $0.number < $1.number
      }.map {
        item($0.value, title: titles[$0.number])
      }
    }
    var title: String?
    return raw.compactMap { line in
      guard line[0] != UInt8(ascii: "#") else {
        if line.prefix(7).map(\.asciiLowercased).has("#extinf") {
          title = text(line).cut(at: ",")?.after
        }
        return nil
      }
      defer { title = nil }
      return item(line, title: title)
    }
  }

  /// Reads a PLS line such as `File3 = x`.
  private static func numberedPair(_ line: [UInt8]) -> (name: String, number: Int, value: [UInt8])?
  {
    let name = line.prefix(while: \.isASCIILetter)
    let digits = line.dropFirst(name.count).prefix(while: \.isASCIIDigit)
    let rest = line.dropFirst(name.count + digits.count).drop { $0 <= 0x20 }
    guard rest.first == UInt8(ascii: "="), let number = Int(String(latin1: digits)) else {
      return nil
    }
    return (String(latin1: name).lowercased(), number, Array(rest.dropFirst().drop { $0 <= 0x20 }))
  }

  /// With a `folder`, paths are relative to it.
  package static func m3u8(_ songs: [Song], relativeTo folder: FilePath?) -> [UInt8] {
    songs.reduce(into: Array("#EXTM3U\n".utf8)) { bytes, song in
      var line = song.path.isAbsolute ? folder.map(song.path.relative) ?? song.path : song.path
      if line.bytes.first == UInt8(ascii: "#") || line.bytes.first == 0x20 { line = "." / line }
      // A name that would break the line, or the file's encoding, is escaped as a URL.
      if line.bytes.contains(where: { $0 < 0x20 }) || line.bytes.last == 0x20
        || String(validating: line.bytes, as: UTF8.self) == nil
      {
        line = FilePath(song.path.isAbsolute ? song.path.uri : song.path.text.withoutControls)
      }
      let label = (song.tags.artist.map { "\($0) - " } ?? "") + song.title
      bytes +=
        "#EXTINF:\(song.audio.duration.map { Int($0.rounded()) } ?? -1),\(label.withoutControls)\n"
        .utf8
      bytes += line.bytes + [0x0A]
    }
  }
}
