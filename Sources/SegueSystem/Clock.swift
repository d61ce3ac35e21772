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
