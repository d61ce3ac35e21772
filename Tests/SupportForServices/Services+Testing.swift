import SegueCore
import SegueServices
import SegueStore
import SegueSystem
import TestSupport

extension Scratch {
  package func services(as role: Role = .player) throws -> Services {
    let folders = Folders { $0 == "HOME" ? path : nil }
    return try Services(folders: folders, config: Config(), helperProgram: nil, role: role)
  }
}

extension Services {
  /// The command that a line means when it is typed in the home folder.
  package func command(_ line: String) throws -> Command {
    try CommandTable.parse(line, resolver: PathResolver(folder: folders.home, home: folders.home))
  }

  /// Gives all that the command prints.
  @discardableResult
  package func run(_ line: String) throws -> String {
    let output = Monitor("")
    var console = Console()
    console.write = { text in output.withLock { $0 += text } }
    let reply = try run(command(line), console: console)
    return output.current + (reply.message ?? "")
  }

  /// The first column of each line that a command prints.
  package func names(_ line: String) throws -> [String] {
    try run(line).split(separator: "\n").map { String($0.prefix { $0 != "\t" }) }
  }

  /// Puts songs straight into the library, each in the folder of its artist and album unless one
  /// is given. They have no files.
  package func add(_ songs: [Tags], folder: String? = nil, below root: FilePath = "/m") throws {
    let files = songs.map { tags in
      let folder = folder ?? "\(tags.artist ?? "")/\(tags.album ?? "")"
      let name = Int.random(in: 0..<1 << 60)
      return SongFile(path: root / FilePath("\(folder)/\(name).mp3"), tags: tags)
    }
    try library.write(durable: false) { database in
      let ids = try database.songs.register(files)
      try database.songs.setMemberships(Dictionary(ids, allTo: .library))
    }
    notices.post(.libraryChanged(.songs))
  }

  package func listing(_ query: ListQuery, whole: Bool = true) throws -> Listing {
    let answer = Promise<Listing>()
    search.load(query, whole: whole) { answer.resolve($0.mapError { $0 }) }
    return try answer.wait()
  }

  package func names(in query: ListQuery) throws -> [String] {
    let listing = try listing(query)
    return try library.read { database in
      try listing.rows.indices.compactMap { index in
        let id = listing.rows.content(at: index)
        return try (listing.details[id] ?? database.lists.row(id))?.name
      }
    }
  }
}
