import Glibc
import SegueCore

package enum Environment {
  /// A variable's value, unless it is unset or empty.
  package static subscript(name: String) -> FilePath? {
    guard let value = getenv(name), value.pointee != 0 else { return nil }
    return FilePath(cString: value)
  }
}
