import SegueCore
import SegueRemote
import SegueServices

extension Console {
  /// Runs a command, prints what came of it, and gives the exit status.
  func conclude(_ work: () throws -> Reply) -> Int32 {
    do {
      let reply = try work()
      showProgress("")
      if let text = wantsJSON ? reply.json?.text : reply.message { try write(text + "\n") }
      return reply.isFailure ? ExitStatus.failure : ExitStatus.success
    } catch {
      return conclude(with: Failure(error))
    }
  }

  /// Prints a failure, and gives the exit status.
  func conclude(with failure: Failure) -> Int32 {
    warn(failure.message)
    if wantsJSON {
      do {
        try write(JSON(["ok": false, "error": failure.message]).text + "\n")
      } catch {
        // The failure to write may be the very one that has just been told.
        if Failure(error) != failure { warn(Failure(error).message) }
      }
    }
    return failure.kind == .usage ? ExitStatus.wrongCall : ExitStatus.failure
  }
}
