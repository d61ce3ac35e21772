import SegueCore
import SegueSystem

extension FilePath {
  /// The path as the source that holds it spells it, which may be through other links.
  func spelled(asIn sources: [Source]) -> FilePath {
    if sources.contains(where: { $0.path.contains(self) }) { return self }
    guard let real = FileSystem.realPath(self) else { return self }
    guard let source = sources.first(where: { $0.realPath.contains(real) }) else { return self }
    return real.rebased(from: source.realPath, to: source.path)
  }
}
