import SegueCore
import Testing

@testable import SegueMedia

/// Lays tags into real files byte by byte, as other taggers might, without Segue's own writer.
enum Retagged {
  static func comments(_ entries: [[UInt8]]) -> [UInt8] {
    let vendor = Array("A tagger".utf8).sized(width: 4)
    return vendor + entries.count.littleEndianBytes(4) + entries.flatMap { $0.sized(width: 4) }
  }

  static func flac(_ file: [UInt8], comments entries: [[UInt8]], picture: Int = 0) throws -> [UInt8]
  {
    func block(_ type: UInt8, _ body: [UInt8]) -> [UInt8] {
      [type] + body.count.bigEndianBytes(3) + body
    }
    let stream = try #require(try FLACStream(MemorySource(file), file.indices))
    var bytes = Array("fLaC".utf8) + block(0, Array(file[stream.blocks[0].body]))
    if picture > 0 { bytes += block(6, [UInt8](repeating: 7, count: picture)) }
    bytes += block(4, comments(entries))
    bytes += block(0x81, .zeros(100))
    return bytes + file[stream.frames]
  }

  /// `segments` says how many go on each page of the comments.
  static func ogg(_ file: [UInt8], comments entries: [[UInt8]], segments: () -> Int) -> [UInt8] {
    let pages = OggPageLayout.all(in: file)
    let isOpus = file.has("OpusHead", at: pages[0].bodyStart)
    let preamble = Array((isOpus ? "OpusTags" : "\u{3}vorbis").utf8)
    var unpaged = lacing(of: preamble + comments(entries) + [1])[...]
    if let end = pages[1].endOfFirstPacket, !isOpus {
      unpaged += lacing(of: Array(file[end..<pages[1].end]))
    }

    var bytes = Array(file[..<pages[0].end])
    var number = 1
    var continues = false
    while !unpaged.isEmpty {
      let taken = unpaged.prefix(segments())
      unpaged = unpaged.dropFirst(taken.count)
      let granule = taken.allSatisfy { $0.count == 255 } ? -1 : 0
      bytes += Array("OggS\0".utf8) + [continues ? 1 : 0] + granule.littleEndianBytes(8)
      bytes += pages[0].serial.littleEndianBytes(4) + number.littleEndianBytes(4) + .zeros(4)
      bytes += [UInt8(taken.count)] + taken.map { UInt8($0.count) } + taken.joined()
      continues = taken.last?.count == 255
      number += 1
    }
    return bytes + file[pages[1].end...]
  }

  private static func lacing(of packet: [UInt8]) -> [ArraySlice<UInt8>] {
    packet.chunks(of: 255) + (packet.count.isMultiple(of: 255) ? [[]] : [])
  }

  /// The movie must be the file's last box.
  static func mp4(_ file: [UInt8], items: [[UInt8]]) throws -> [UInt8] {
    let source = MemorySource(file)
    let movie = try #require(try MP4Box.children(in: source, range: file.indices).last)
    let kept = try MP4Box.children(in: source, range: movie.body).filter { $0.type != "udta" }
    let handler = MP4Box.bytes("hdlr", .zeros(8) + "mdirappl".utf8 + .zeros(9))
    let meta = MP4Box.bytes(
      "meta", .zeros(4) + handler + MP4Box.bytes("ilst", items.flatMap(\.self)))
    let body = kept.flatMap { file[$0.range] } + MP4Box.bytes("udta", meta)
    return file[..<movie.start] + MP4Box.bytes("moov", body)
  }

  /// The name is as `TagKeys.mp4` has it.
  static func item(_ name: String, type: Int = 1, _ values: [[UInt8]]) -> [UInt8] {
    let data = values.flatMap { MP4Box.bytes("data", type.bigEndianBytes(4) + .zeros(4) + $0) }
    guard let ownName = name.cut(at: ":")?.after else { return MP4Box.bytes(name, data) }
    let owner = MP4Box.bytes("mean", .zeros(4) + "com.apple.iTunes".utf8)
    return MP4Box.bytes("----", owner + MP4Box.bytes("name", .zeros(4) + ownName.utf8) + data)
  }
}
