import CSystem
import Glibc
import SegueCore
import SegueSystem

/// The socket at which a library's one player is reached. It lies beside the library, so it is the same for every
/// login and for cron, and outlasts them all. Both ends refuse any other user.
package struct ControlSocket: Sendable {
  /// The first field of each message. A request's second field is the sender's version.
  package enum Word: String, Sendable {
    // Requests, and what follows them. `quit` means the same in every version.
    case run, attach, refresh, quit, resize, resume, hangUp
    // Answers.
    case ready, busy, output, warning, progress, suspend, exit
  }

  private let folders: Folders
  private var usualPath: FilePath { folders.data / "socket" }
  /// For a data folder that is read-only, or on a file system without sockets.
  private var sparePath: FilePath { folders.temporary / "socket" }
  /// Where Segue 0.1.0 listens and looks. A later player leaves a link there, so that an upgrade never gives two.
  private var loginPath: FilePath? { folders.login.map { $0 / "socket" } }

  package init(folders: Folders) { self.folders = folders }

  /// A channel to the player, if one is running.
  package func connect() -> Channel? {
    // A link may lead to another library's player.
    let ofOldPlayer = loginPath.flatMap {
      (try? FileSystem.status($0, followingLinks: false).isLink) == false ? $0 : nil
    }
    for path in [usualPath, sparePath, ofOldPlayer].compactMap(\.self) {
      guard let socket = try? Self.socket(at: path, Glibc.connect) else { continue }
      if segue_peer_user(socket.descriptor) == getuid() { return Channel(socket) }
    }
    return nil
  }

  /// The lock that makes a process the player, for as long as it is kept. Nil if another has it.
  /// It is on the data folder itself, which can be locked even when it is read-only.
  package func claim() throws -> File? {
    try FileSystem.makeFolders(folders.data)
    let lock = try File.folder(folders.data)
    return lock.tryLock() ? lock : nil
  }

  /// For the holder of the lock, for whom any socket already there is stale. Each caller gets a thread.
  package func listen(_ serve: @escaping @Sendable (Channel) -> Void) throws {
    let socket: File
    do {
      socket = try listener(at: usualPath)
    } catch {
      try FileSystem.makePrivateFolder(folders.temporary)
      socket = try listener(at: sparePath)
    }
    Thread.detach("socket") {
      while true {
        let caller = File(owning: segue_accept(socket.descriptor))
        if caller.descriptor < 0 { Clock.sleep(0.02) }
        if segue_peer_user(caller.descriptor) == getuid() {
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

  private func listener(at path: FilePath) throws -> File {
    FileSystem.remove(path)
    do {
      let socket = try Self.socket(at: path, bind)
      _ = path.withCString { chmod($0, 0o600) }
      guard Glibc.listen(socket.descriptor, 128) == 0 else { throw Failure.system() }
      return socket
    } catch {
      throw Failure(error).about("Cannot make the socket \(path)")
    }
  }

  /// A new socket, bound or connected to a path.
  private static func socket(
    at path: FilePath, _ attach: (Int32, UnsafePointer<sockaddr>?, socklen_t) -> Int32
  ) throws
    -> File
  {
    let socket = File(owning: Glibc.socket(AF_UNIX, Channel.streamType, 0))
    // An address holds only 107 bytes, so a longer path's folder is named through a descriptor.
    let folder = try File.folder(path.parent)
    defer { withExtendedLifetime(folder) {} }
    let short =
      path.bytes.count < 108 ? path : FilePath("/proc/self/fd/\(folder.descriptor)") / path.name
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) { $0.copyBytes(from: short.bytes) }
    let result = withUnsafePointer(to: &address) { pointer in
      pointer.withMemoryRebound(to: sockaddr.self, capacity: 1) {
        attach(socket.descriptor, $0, socklen_t(MemoryLayout<sockaddr_un>.size))
      }
    }
    guard result == 0 else { throw Failure.system() }
    return socket
  }
}

extension Channel {
  package func send(_ word: ControlSocket.Word, _ texts: String...) throws {
    try send(([word.rawValue] + texts).map { Array($0.utf8) })
  }

  package func request(
    _ word: ControlSocket.Word, _ fields: [FilePath] = [], descriptors: [Int32] = []
  ) throws {
    try send(
      [Array(word.rawValue.utf8), Array(segueVersion.utf8)] + fields.map(\.bytes),
      descriptors: descriptors)
  }
}

extension Channel.Message {
  package var word: ControlSocket.Word? { ControlSocket.Word(rawValue: text(0)) }
  /// What follows a request's word and version.
  package var requestFields: [FilePath] { fields.dropFirst(2).map { FilePath(bytes: $0) } }
}
