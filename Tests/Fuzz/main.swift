// Has libFuzzer feed the target that FUZZ_PARSER names. Without that, it lists the targets.
import SegueSystem

extension Target {
  static let chosen: Target? = all.first { $0.name == Environment["FUZZ_PARSER"]?.text }
}

typealias FuzzTarget = @convention(c) (UnsafePointer<UInt8>, Int) -> Int32

@_silgen_name("LLVMFuzzerRunDriver")
func runDriver(
  _ count: UnsafeMutablePointer<Int32>, _ arguments: UnsafeMutableRawPointer, _ target: FuzzTarget
) -> Int32

/// libFuzzer's library links only if the target has this name.
@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>, _ size: Int) -> Int32 {
  allowingRefusal {
    try Target.chosen?.parse(Array(UnsafeBufferPointer(start: start, count: size)))
  }
  return 0
}

var argumentCount: Int32 = CommandLine.argc
var arguments: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?> = CommandLine.unsafeArgv
if Target.chosen == nil {
  for target in Target.all { print(target.name, target.greatestSize) }
} else {
  _ = runDriver(&argumentCount, &arguments, testOneInput)
}
