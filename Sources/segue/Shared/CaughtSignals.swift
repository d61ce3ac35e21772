import CSystem
import Glibc

/// Signals that are noted in a pipe in place of their usual effect, so that a loop can wait for
/// them beside its other input. A process has one such pipe.
struct CaughtSignals {
  /// It is readable while a signal is waiting.
  let descriptor: Int32

  init(_ numbers: [Int32]) {
    var pipe: Int32 = -1
    for number in numbers { pipe = segue_catch_signal(number) }
    descriptor = pipe
  }

  /// The oldest signal that has not been taken. It never waits.
  func next() -> Int32? {
    var number: UInt8 = 0
    return read(descriptor, &number, 1) == 1 ? Int32(number) : nil
  }
}
