import CSystem
import Glibc
import SegueCore
import SegueSystem

/// The socket at which the player is reached, in a folder that only its user can enter.
package struct ControlSocket: Sendable {
  /// The first field of each message. A request's second field is the sender's version.
  package enum Word: String, Sendable {
    // Requests, and what follows them. `quit` means the same in every version.
    case run, attach, refresh, quit, resize, resume, hangUp
    // Answers.
    case ready, busy, output, warning, progress, suspend, exit
  }

  private let folder: FilePath

  package init(folders: Folders) throws { folder = try folders.privateRuntime() }

  /// A channel to the player, if one is running.
  package func connect() -> Channel? {
    let socket = File(owning: Glibc.socket(AF_UNIX, Channel.streamType, 0))
    let isConnected = (try? withAddress { Glibc.connect(socket.descriptor, $0, $1) }) == 0
    return isConnected && segue_peer_user(socket.descriptor) == getuid() ? Channel(socket) : nil
  }

  /// The lock that makes a process the player, for as long as it is kept. Nil if another has it.
  package func claim() throws -> File? {
    let lock = try File.writable(folder / "lock")
    return lock.tryLock() ? lock : nil
  }

  /// For the holder of the lock, for whom any socket already there is stale. Each caller gets a thread.
  package func listen(_ serve: @escaping @Sendable (Channel) -> Void) throws {
    stopListening()
    let socket = File(owning: Glibc.socket(AF_UNIX, Channel.streamType, 0))
    guard try withAddress({ bind(socket.descriptor, $0, $1) }) == 0, Glibc.listen(socket.descriptor, 128) == 0 else {
      throw Failure.system("Cannot make the socket in \(folder)")
    }
    _ = (folder / "socket").withCString { chmod($0, 0o600) }
    Thread.detach("socket") {
      while true {
        let caller = File(owning: segue_accept(socket.descriptor))
        if caller.descriptor < 0 { Clock.sleep(0.02) }
        if segue_peer_user(caller.descriptor) == getuid() { Thread.detach("caller") { serve(Channel(caller)) } }
      }
    }
  }

  package func stopListening() { FileSystem.remove(folder / "socket") }

  /// An address holds only 107 bytes, so the folder is named through a descriptor.
  private func withAddress(_ use: (UnsafePointer<sockaddr>, socklen_t) -> Int32) throws -> Int32 {
    let directory = try File(folder)
    defer { withExtendedLifetime(directory) {} }
    let direct = (folder / "socket").bytes
    var address = sockaddr_un()
    address.sun_family = sa_family_t(AF_UNIX)
    withUnsafeMutableBytes(of: &address.sun_path) {
      $0.copyBytes(from: direct.count < 108 ? direct : Array("/proc/self/fd/\(directory.descriptor)/socket".utf8))
    }
    return withUnsafePointer(to: &address) {
      $0.withMemoryRebound(to: sockaddr.self, capacity: 1) { use($0, socklen_t(MemoryLayout<sockaddr_un>.size)) }
    }
  }
}

extension Channel {
  package func send(_ word: ControlSocket.Word, _ texts: String...) throws {
    try send(([word.rawValue] + texts).map { Array($0.utf8) })
  }

  package func request(_ word: ControlSocket.Word, _ fields: [FilePath] = [], descriptors: [Int32] = []) throws {
    try send([Array(word.rawValue.utf8), Array(segueVersion.utf8)] + fields.map(\.bytes), descriptors: descriptors)
  }
}

extension Channel.Message {
  package var word: ControlSocket.Word? { ControlSocket.Word(rawValue: text(0)) }
  /// What follows a request's word and version.
  package var requestFields: [FilePath] { fields.dropFirst(2).map { FilePath(bytes: $0) } }
}
