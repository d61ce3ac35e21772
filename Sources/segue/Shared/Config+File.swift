import SegueCore
import SegueMedia
import SegueSystem

extension Config {
  /// The listener's config, or the defaults. A file that cannot be read is one more problem to
  /// report.
  init(readingFrom path: FilePath) {
    guard FileSystem.exists(path) else {
      self.init()
      return
    }
    do {
      let bytes = try FileSystem.contents(of: path, limit: Limits.configBytes)
      self.init(TextDecoding.decode(bytes))
      problems = problems.map { "\(path), \($0)" }
    } catch {
      self.init()
      problems = [Failure(error).about(path.description).message]
    }
  }
}
