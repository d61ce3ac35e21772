import Glibc
import SegueCore
import SegueRemote
import SegueSystem

extension ScreenSession {
  /// How a session came to its end.
  struct Ending: Sendable {
    static let quit: Ending = Ending(quitsPlayer: true)
    static let takenOver: Ending = Ending(message: "Segue is now on another terminal.")
    static let detached: Ending = Ending(
      message: "Segue plays on. \"segue\" brings it back, and \"segue quit\" ends it."
    )

    /// For the launcher to print.
    var message: String = ""
    /// For the launcher to exit with.
    var status: Int32 = ExitStatus.success
    var quitsPlayer: Bool = false
  }

  /// What other threads hold of a session. It must be made on the thread that will run the session.
  final class Handle: Sendable {
    private enum Stage {
      case usingTerminal
      /// The descriptors' numbers may have been given to other files.
      case terminalClosed
      case over
    }

    private struct State {
      var stage: Stage = .usingTerminal
      var wasCutOff: Bool = false
    }

    /// A session that has not ended this long after being told to is stuck.
    private static let secondsToEnd: Double = 0.5

    let inbox: ScreenInbox = ScreenInbox()
    /// Copies of the terminal's descriptors, which the session's `Terminal` takes over.
    let input: Int32
    let output: Int32
    private let thread: pthread_t = pthread_self()
    private let state: Monitor<State> = Monitor(State())

    init(input: File, output: File) {
      self.input = dup(input.descriptor)
      self.output = dup(output.descriptor)
    }

    /// Whether the session lost its terminal before it could put it back in order.
    var wasCutOff: Bool { state.current.wasCutOff }

    /// Returns when the session is over.
    func dismiss(_ ending: Ending) {
      inbox.end(ending)
      while !state.wait(seconds: Self.secondsToEnd, until: { $0.stage == .over }) {
        do {
          try cutOff()
        } catch {
          Log.write("Cannot free a stuck screen: \(error)")
        }
      }
    }

    func willCloseTerminal() {
      state.withLock { $0.stage = .terminalClosed }
    }

    func finish() {
      state.update { $0.stage = .over }
    }

    /// Frees a session that is stuck writing, by swapping its terminal for /dev/null.
    private func cutOff() throws {
      let null = try File("/dev/null", flags: O_RDWR)
      state.withLock { state in
        guard state.stage == .usingTerminal else { return }
        dup2(null.descriptor, input)
        dup2(null.descriptor, output)
        state.wasCutOff = true
        pthread_kill(thread, ScreenSession.interruption)
      }
    }
  }
}
