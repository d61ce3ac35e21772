import CSystem
import Glibc
import SegueCore
import SegueMedia
import SegueSystem

let words: [FilePath] = (1..<max(1, Int(CommandLine.argc))).compactMap {
  CommandLine.unsafeArgv[$0].map { FilePath(cString: $0) }
}

// A write that is too large, or to a reader that has gone, is an error to report, not a reason to die.
for number in [SIGPIPE, SIGXFSZ] { segue_ignore_signal(number) }
segue_name_thread("segue")
LoginSession.joinIfOutside()

switch words.first?.text {
case MediaHelper.argument:
  segue_die_with_parent()
  MediaHelper.serve(Channel(File(owning: STDIN_FILENO)))
  _exit(0)
case PlayerProcess.argument:
  PlayerProcess.main()
default:
  // Threads may be stuck on a dead mount, so there is no orderly exit to wait for.
  _exit(Launcher(words: words).run())
}
