import CSystem
import Glibc
import SegueCore

/// Another process, with a channel as its standard input and output.
package struct Subprocess: Sendable {
  /// This program's file. It still runs after an upgrade has replaced it on disk.
  package static let ownProgram: FilePath = "/proc/self/exe"

  package let id: pid_t
  package let channel: Channel

  /// With `ownSession`, it outlives this process's terminal. It has `variables` beside this
  /// process's own.
  package init(
    _ program: FilePath, arguments: [String], variables: [String: String] = [:], ownSession: Bool
  ) throws {
    let (ours, theirs) = try Channel.pair()
    let words = (["segue"] + arguments).map { strdup($0) }
    let settings = Environment.settings(adding: variables).map { $0.withCString { strdup($0) } }
    defer {
      for text in words + settings { free(text) }
    }
    let result = withExtendedLifetime(theirs.socket) { socket in
      program.withCString { path in
        segue_spawn(path, words + [nil], settings + [nil], socket.descriptor, ownSession)
      }
    }
    guard result > 0 else { throw Failure.system("Cannot start \(program)", code: -result) }
    id = result
    channel = ours
  }

  /// Kills it. One that is stuck in the kernel is waited for on the side.
  package func end() {
    kill(id, SIGKILL)
    Thread.detach("reaper") { [id] in
      while waitpid(id, nil, 0) < 0, errno == EINTR {}
    }
  }
}
