import CSystem
import Glibc
import SegueCore
import SegueSystem

/// The socket at which a library's one player is reached. It lies beside the library, so it is the
/// same for every login and for cron, and outlasts them all. Both ends refuse any other user.
///
/// A caller sends one `Request` and gets `Answer`s. While its terminal is lent, it also sends
/// `TerminalEvent`s.
package struct ControlSocket: Sendable {
  /// Accepting fails while the process is out of descriptors, and must not spin meanwhile.
  private static let acceptRetrySeconds: Double = 0.02

  private let folders: Folders

  package init(folders: Folders) { self.folders = folders }

  private var usualPath: FilePath { folders.data / "socket" }
  /// For a data folder that is read-only, or on a file system without sockets.
  private var sparePath: FilePath { folders.temporary / "socket" }
  /// Where Segue 0.1.0 listens and looks. A later player leaves a link there, so that an upgrade
  /// never gives two.
  private var loginPath: FilePath? { folders.login.map { $0 / "socket" } }

  private static func isOwnUser(at socket: File) -> Bool {
    segue_peer_user(socket.descriptor) == getuid()
  }
}

// MARK: - The caller's end

extension ControlSocket {
  /// A channel to the player, if one is running.
  package func connect() -> Channel? {
    var paths = [usualPath, sparePath]
    // A link may lead to another library's player.
    if let loginPath, UnixSocket.isItself(at: loginPath) { paths.append(loginPath) }

    for path in paths {
      if let socket = UnixSocket.connected(to: path), Self.isOwnUser(at: socket) {
        return Channel(socket)
      }
    }
    return nil
  }
}

// MARK: - The player's end

extension ControlSocket {
  /// The lock that makes a process the player, for as long as it is kept. Nil if another has it.
  /// It is on the data folder itself, which can be locked even when it is read-only.
  package func claim() throws -> File? {
    try FileSystem.makeFolders(folders.data)
    let lock = try File.folder(folders.data)
    return lock.tryLock() ? lock : nil
  }

  /// For the holder of the lock, for whom any socket already there is stale. Each caller gets a
  /// thread.
  package func listen(_ serve: @escaping @Sendable (Channel) -> Void) throws {
    let listener = try makeListener()
    Thread.detach("socket") {
      while true {
        let caller = File(owning: segue_accept(listener.descriptor))
        if caller.descriptor < 0 {
          Clock.sleep(Self.acceptRetrySeconds)
        } else if Self.isOwnUser(at: caller) {
          Thread.detach("caller") { serve(Channel(caller)) }
        }
      }
    }
  }

  /// Leaves the link in the login's folder, which must be there.
  package func linkFromLogin() throws {
    guard let loginPath else { return }
    try FileSystem.link(loginPath, to: FileSystem.exists(sparePath) ? sparePath : usualPath)
  }

  package func stopListening() {
    for path in [usualPath, sparePath, folders.temporary] { FileSystem.remove(path) }
  }

  private func makeListener() throws -> File {
    do {
      return try UnixSocket.listening(at: usualPath)
    } catch {
      try FileSystem.makePrivateFolder(folders.temporary)
      return try UnixSocket.listening(at: sparePath)
    }
  }
}
