import SegueCore
import SegueMedia
import SegueSystem

/// Reads and writes the tags of one file after another, and leaves behind any step that hangs.
final class FileTagger {
  private struct Tools: Sendable {
    let helper: MediaHelper
    let thread: SerialThread = SerialThread("tags", background: true)
    var reader: SongReader { SongReader(helper: helper) }
  }

  /// After a cancel, a file that is being written has this long to be finished, and so recorded.
  private static let graceSeconds: Double = 5

  private let helperProgram: FilePath?
  private let control: JobControl
  private var idleTools: Tools?

  init(helperProgram: FilePath?, control: JobControl) {
    self.helperProgram = helperProgram
    self.control = control
  }

  func read(_ path: FilePath) throws -> SongFile {
    try supervise(patience: Limits.hungReadSeconds, grace: 0) { try $0.reader.read(path) }
  }

  /// Gives the file as it is afterwards, and the write that takes this one back.
  func write(_ write: TagWrite, to path: FilePath) throws -> (file: SongFile, unwrite: TagWrite) {
    let patience = Limits.tagWriteSeconds + Limits.hungReadSeconds
    return try supervise(patience: patience, grace: Self.graceSeconds) { tools in
      let unwrite = try tools.helper.write(write, to: path)
      return (try tools.reader.read(path), unwrite)
    }
  }

  private func supervise<Value: Sendable>(
    patience: Double, grace: Double, _ step: @escaping @Sendable (Tools) throws -> Value
  ) throws -> Value {
    let tools = idleTools.take() ?? Tools(helper: MediaHelper(program: helperProgram))
    let result = try control.supervise(on: tools.thread, patience: patience, grace: grace) { _ in
      Result { try step(tools) }
    }
    guard let result else { throw Failure.notResponding }
    idleTools = tools
    return try result.get()
  }
}
