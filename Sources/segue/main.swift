// One program has three parts to play, and its first argument says which.
import CSystem
import Glibc
import SegueCore
import SegueMedia
import SegueRemote
import SegueSystem

/// The arguments as bytes. `CommandLine.arguments` would spoil a file name that is not UTF-8.
private func typedWords() -> [CommandWord] {
  let all = UnsafeBufferPointer(start: CommandLine.unsafeArgv, count: Int(CommandLine.argc))
  return all.dropFirst().compactMap(\.self).map { argument in
    CommandWord(bytes: Array(UnsafeRawBufferPointer(start: argument, count: strlen(argument))))
  }
}

// A write that is too large, or to a reader that has gone, is an error to report, not a reason to
// die.
segue_ignore_signal(SIGXFSZ)
segue_ignore_signal(SIGPIPE)
segue_name_thread("segue")
LoginSession.joinIfOutside()

// Threads may be stuck on a dead mount, so there is no orderly exit to wait for.
switch typedWords().first?.text {
case MediaHelper.argument:
  MediaHelper.serve(Channel(File(owning: STDIN_FILENO)))
  _exit(ExitStatus.success)
case PlayerProcess.argument:
  PlayerProcess.main()
default:
  _exit(Launcher(words: typedWords()).run())
}
