/// Makes absolute the paths that a listener types: it knows where relative ones and `~` lead.
package struct PathResolver: Equatable, Sendable {
  /// For commands that have no working folder, such as those in the config file.
  package static let root: PathResolver = PathResolver(folder: "/", home: "/")

  /// The folder in which the listener typed.
  package var folder: FilePath
  package var home: FilePath

  package init(folder: FilePath, home: FilePath) {
    self.folder = folder
    self.home = home
  }

  /// The file, folder or URL that a word names.
  package func location(_ word: CommandWord) -> Location {
    Location(typed: word.bytes, in: folder, home: home)
  }

  /// For a command that takes only files and folders. A URL becomes a file that is never there, so
  /// that the failure names it as it was typed.
  package func path(_ word: CommandWord) -> FilePath {
    switch location(word) {
    case .file(let path), .server(let path): path
    case .web(let address): FilePath(address.redacted)
    }
  }
}
