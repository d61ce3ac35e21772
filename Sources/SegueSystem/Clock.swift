import CSystem
import Glibc

package enum Clock {
  /// Seconds on a clock that never jumps.
  package static var now: Double {
    var time = timespec()
    clock_gettime(CLOCK_MONOTONIC, &time)
    return time.seconds
  }

  /// Seconds since 1970.
  package static var date: Int { time(nil) }

  package static func sleep(_ seconds: Double) {
    var span = timespec(seconds: seconds)
    nanosleep(&span, nil)
  }

  /// Reads a date such as `2023-03-14T17:51:22.11+01:00`. Without a zone it is in UTC.
  package static func date(fromISO text: String) -> Int? {
    let moment = text.prefix(isoMomentLength)
    let zone = text.dropFirst(isoMomentLength).drop { $0 == "." || $0.isNumber }
    let date = segue_parse_date(String(moment + (zone.isEmpty ? "Z" : zone)))
    return date > 0 ? date : nil
  }

  private static let isoMomentLength: Int = "2023-03-14T17:51:22".count

  /// A date in local time, in the notation of `strftime`.
  package static func text(_ date: Int, format: String) -> String {
    var seconds = date
    var parts = tm()
    localtime_r(&seconds, &parts)
    var buffer = [CChar](repeating: 0, count: 64)
    let count = strftime(&buffer, buffer.count, format, &parts)
    return buffer[..<count].withUnsafeBytes { String(decoding: $0, as: UTF8.self) }
  }
}

extension timespec {
  private static let nanosecondsPerSecond: Double = 1e9

  init(seconds: Double) {
    let whole = seconds.rounded(.down)
    self.init(tv_sec: Int(whole), tv_nsec: Int((seconds - whole) * Self.nanosecondsPerSecond))
  }

  var seconds: Double { Double(tv_sec) + Double(tv_nsec) / Self.nanosecondsPerSecond }
}
