import SegueCore
import SegueSystem

/// Works out what a playlist's entries mean, though they may have been written on another machine.
package struct PathMatcher {
  package enum Match: Equatable {
    case found(FilePath)
    /// The one song of that file name, in a folder other than the entry's.
    case namesake(FilePath)
    /// Several songs fit equally well. The path is the entry's own.
    case ambiguous(FilePath, count: Int)
    case missing(FilePath)
    case web(WebAddress)
    case onServer(FilePath)
  }

  /// The songs whose paths end most like an entry's.
  private struct Likeliest {
    private(set) var paths: [FilePath] = []
    /// How many components they share with it, counted from the end.
    private(set) var depth: Int = 0

    mutating func consider(_ path: FilePath, depth: Int) {
      if depth > self.depth {
        paths = [path]
        self.depth = depth
      } else if depth == self.depth, !paths.contains(path) {
        paths.append(path)
      }
    }

    /// A server often has the same collection.
    mutating func preferFiles() {
      if !paths.allSatisfy(\.isOnServer) { paths.removeAll(where: \.isOnServer) }
    }
  }

  /// The schemes of URLs that may name a file in the library.
  private static let fileSchemes: Set<String> = ["file", "smb"]
  private static let slash: UInt8 = UInt8(ascii: "/")
  private static let backslash: UInt8 = UInt8(ascii: "\\")

  private let home: FilePath
  private let library: () throws -> [FilePath]
  /// Those of the library's paths, made when an entry first needs them.
  private var tails: PathTails?

  /// `library` gives the paths of all songs. It is called at most once.
  package init(home: FilePath, library: @escaping () throws -> [FilePath]) {
    self.home = home
    self.library = library
  }

  package mutating func match(_ item: PlaylistFile.Item, of playlist: FilePath) throws -> Match {
    switch item.entry {
    case .web(let address):
      return .web(address)
    case .server(let path):
      return .onServer(path)
    case .file(let path):
      if let scheme = item.entry.foreignScheme, !Self.fileSchemes.contains(scheme) {
        return .missing(path)
      }
      return try matchFile(item, in: playlist.parent)
    }
  }

  private mutating func matchFile(_ item: PlaylistFile.Item, in folder: FilePath) throws -> Match {
    let readings = item.spellings.flatMap(Self.readings).uniqued()
    let candidates = readings.map { reading in
      FilePath(bytes: Location(typed: reading, in: folder, home: home).bytes)
    }
    if let present = candidates.first(where: FileSystem.isRegular) { return .found(present) }

    var likeliest = try likeliestSongs(for: candidates)
    likeliest.preferFiles()
    guard let song = likeliest.paths.first else { return .missing(candidates[0]) }
    guard likeliest.paths.count == 1 else {
      return .ambiguous(candidates[0], count: likeliest.paths.count)
    }
    let namesFolder = item.entry.bytes.contains { $0 == Self.slash || $0 == Self.backslash }
    return namesFolder && likeliest.depth == 1 ? .namesake(song) : .found(song)
  }

  /// What a spelling may stand for, given the habits of other systems and players.
  private static func readings(of spelling: [UInt8]) -> [[UInt8]] {
    var unix = spelling.map { $0 == backslash ? slash : $0 }
    let isURL = URLSyntax.scheme(of: unix) != nil
    // Java's way to spell a file's URL has one slash.
    if !isURL, unix.has("file:/") { unix.removeFirst("file:".utf8.count) }
    let composed = Array(String(decoding: unix, as: UTF8.self).composed.utf8)
    let unescaped = isURL ? unix : URLSyntax.percentDecoded(unix)
    return [spelling, unix, composed, unescaped]
  }

  private mutating func likeliestSongs(for candidates: [FilePath]) throws -> Likeliest {
    let tails = try self.tails ?? PathTails(library())
    self.tails = tails
    var likeliest = Likeliest()
    for candidate in candidates {
      let closest = tails.closest(to: candidate)
      for path in closest.paths {
        // The very path, on a drive that is away, beats any that only looks like it.
        likeliest.consider(path, depth: path == candidate ? .max : closest.depth)
      }
    }
    return likeliest
  }
}
