import CSystem
import Glibc
import SegueCore

package enum Environment {
  /// A variable's value, unless it is unset or empty.
  package static subscript(name: String) -> FilePath? {
    guard let value = getenv(name), value.pointee != 0 else { return nil }
    return FilePath(cString: value)
  }

  /// Every `NAME=value`, with some added or replaced.
  static func settings(adding variables: [String: String]) -> [FilePath] {
    var settings: [FilePath] = []
    var next = segue_environment()
    while let setting = next?.pointee {
      settings.append(FilePath(cString: setting))
      next = next?.successor()
    }
    let kept = settings.filter { variables[String($0.text.prefix { $0 != "=" })] == nil }
    return kept + variables.map { FilePath("\($0.key)=\($0.value)") }
  }
}
