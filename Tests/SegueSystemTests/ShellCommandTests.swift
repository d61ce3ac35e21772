import SegueCore
import SegueSystem
import TestSupport
import Testing

struct ShellCommandTests {
  @Test func aValueStaysText() throws {
    let value = "$(echo no) `echo no`; \"é\"\n"
    let command = ShellCommand("printf %s \"$VALUE\"", variables: ["VALUE": value])
    #expect(try command.output(upTo: 100, within: 60) == Array(value.utf8))
  }

  @Test func onlyTheStartOfALongOutputIsKept() throws {
    let command = ShellCommand("yes | head -c 1000000", variables: [:])
    #expect(try command.output(upTo: 3, within: 60) == Array("y\ny".utf8))
  }

  @Test func aCommandThatTakesTooLongIsKilledWithItsChildren() throws {
    let scratch = try Scratch()
    let lock = scratch.path / "lock"
    let command = ShellCommand("flock \"$LOCK\" sleep 600; true", variables: ["LOCK": lock.text])
    let failure = #expect(throws: Failure.self) { try command.output(upTo: 1, within: 2) }
    #expect(failure?.kind == .notResponding)
    let file = try File.regular(lock)
    #expect(try Thread.attempt(within: 60) { try file.lock() } != nil)
  }
}
