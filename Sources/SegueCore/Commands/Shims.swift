extension Arguments {
  // SHIM: use PathResolver
  package typealias Place = PathResolver

  // SHIM: use CommandWord.split
  package static func split(_ line: String) -> [FilePath] {
    CommandWord.split(line).map { FilePath(bytes: $0.bytes) }
  }
}

extension PathResolver {
  // SHIM: use path(_:) or location(_:)
  package func resolve(_ typed: FilePath) -> FilePath {
    FilePath(bytes: location(CommandWord(bytes: typed.bytes)).bytes)
  }
}

extension CommandTable {
  // SHIM: use parse(_:resolver:)
  package static func parse(_ line: String, place: PathResolver) throws -> Command {
    try parse(line, resolver: place)
  }
}

extension [Location] {
  // SHIM: use the locations
  package var asPaths: [FilePath] { map { FilePath(bytes: $0.bytes) } }
}
