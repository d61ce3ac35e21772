import CCurl
import SegueCore

enum Libcurl {
  /// Loads the library, unless that has been done.
  static func load() throws {
    guard segue_curl_load() else {
      throw Failure("URLs need libcurl. Install the package libcurl4.", kind: .network)
    }
  }
}
