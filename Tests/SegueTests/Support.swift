import Foundation
import SegueCore
import SegueMedia
import SegueServices
import SegueStore
import SegueSystem
import Testing

/// A temporary folder that is removed with its owner.
final class Scratch: Sendable {
  let path = FilePath(NSTemporaryDirectory()) / FilePath("segue-test-\(UUID().uuidString)")

  init() throws { try FileSystem.makeFolders(path) }
  deinit { FileSystem.removeTree(path) }

  @discardableResult
  func write(_ name: FilePath, _ bytes: [UInt8]) throws -> FilePath {
    try FileSystem.makeFolders((path / name).parent)
    try Data(bytes).write(to: URL(fileURLWithPath: (path / name).text))
    return path / name
  }

  func services() throws -> Services {
    let folders = Folders { $0 == "HOME" ? path : nil }
    return try Services(folders: folders, config: Config(), helperProgram: nil, isPlayer: true)
  }
}

extension Services {
  @discardableResult
  func run(_ line: String) throws -> String {
    let output = Monitor("")
    var console = Console()
    console.write = { text in output.withLock { $0 += text } }
    let reply = try run(
      CommandTable.parse(line, place: Arguments.Place(folder: folders.home, home: folders.home)), console: console)
    return output.current + (reply.message ?? "")
  }

  /// The first field of each line that a command prints.
  func names(_ line: String) throws -> [String] {
    try run(line).split(separator: "\n").map { String($0.prefix { $0 != "\t" }) }
  }

  /// Puts songs straight into the library, each in the folder of its artist and album unless one is given.
  func add(_ songs: [Tags], folder: String? = nil) throws {
    try library.write(durable: false) { database in
      let files = songs.map {
        SongFile(
          path: FilePath("/m/\(folder ?? "\($0.artist ?? "")/\($0.album ?? "")")/\(Int.random(in: 0..<1 << 60)).mp3"),
          tags: $0)
      }
      try database.songs.setPlaces(
        Dictionary(uniqueKeysWithValues: database.songs.register(files).map { ($0, .library) }))
    }
    notices.post(.libraryChanged)
  }

  func listing(_ query: ListQuery, whole: Bool = true) throws -> Listing {
    let answer = Promise<Listing>()
    search.load(query, whole: whole) { answer.resolve($0.mapError { $0 }) }
    return try answer.wait()
  }

  func names(in query: ListQuery) throws -> [String] {
    let listing = try listing(query)
    return try library.read { database in
      try listing.rows.indices.compactMap {
        try (listing.details[listing.rows[$0]] ?? database.lists.row(listing.rows.content(at: $0)))?.name
      }
    }
  }
}

func tags(_ title: String, _ artist: String = "Someone", _ album: String? = nil, _ edits: TagEdits = [:]) -> Tags {
  Tags(title: title, artists: [artist], album: album).applying(edits)
}

/// Twenty silent frames of MPEG audio.
let silentMP3: [UInt8] = Array(
  Array(repeating: [0xFF, 0xFB, 0x10, 0xC4] + [UInt8](repeating: 0, count: 100), count: 20).joined())

func id3(version: UInt8, _ frames: [(String, [UInt8])]) -> [UInt8] {
  func size(_ count: Int, bits: Int, width: Int) -> [UInt8] {
    (0..<width).reversed().map { UInt8(count >> ($0 * bits) & (1 << bits - 1)) }
  }
  let body: [UInt8] = frames.flatMap { name, data -> [UInt8] in
    let header =
      version == 2
      ? size(data.count, bits: 8, width: 3) : size(data.count, bits: version == 4 ? 7 : 8, width: 4) + [0, 0]
    return Array(name.utf8) + header + data
  }
  return Array("ID3".utf8) + [version, 0, 0] + size(body.count + 20, bits: 7, width: 4) + body
    + [UInt8](repeating: 0, count: 20)
}

/// A mono 8 kHz WAV file in which every sample has one value.
func steadyWave(level: Int16, seconds: Double) -> [UInt8] {
  func number(_ value: Int, _ size: Int) -> [UInt8] { (0..<size).map { UInt8(truncatingIfNeeded: value >> ($0 * 8)) } }
  let count = Int(seconds * 8000)
  let parts: [[UInt8]] = [
    Array("RIFF".utf8), number(36 + count * 2, 4), Array("WAVEfmt ".utf8), number(16, 4), number(1, 2), number(1, 2),
    number(8000, 4),
    number(16000, 4), number(2, 2), number(16, 2), Array("data".utf8), number(count * 2, 4),
  ]
  return Array((parts + Array(repeating: number(Int(level), 2), count: count)).joined())
}
