import CSystem
import Glibc
import SegueCore

/// Messages over a unix socket. A message is a list of byte strings, and may carry open descriptors.
package final class Channel: Sendable {
  package struct Message: Sendable {
    package var fields: [[UInt8]]
    package var files: [File] = []

    package func text(_ index: Int) -> String {
      String(decoding: fields[safe: index] ?? [], as: UTF8.self)
    }
  }

  package let socket: File
  private let sending: Monitor<Void> = Monitor(())

  package init(_ socket: File) { self.socket = socket }

  package static func pair() throws -> (Channel, Channel) {
    var ends: [Int32] = [0, 0]
    guard socketpair(AF_UNIX, streamType, 0, &ends) == 0 else {
      throw Failure.system("Cannot make a socket")
    }
    return (Channel(File(owning: ends[0])), Channel(File(owning: ends[1])))
  }

  package static let streamType: Int32 = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)

  package func send(_ fields: String...) throws { try send(fields.map { Array($0.utf8) }) }

  package func send(_ fields: [[UInt8]], descriptors: [Int32] = []) throws {
    func prefixed(_ bytes: [UInt8]) -> [UInt8] {
      withUnsafeBytes(of: UInt32(bytes.count).bigEndian, Array.init) + bytes
    }
    let bytes = prefixed(fields.flatMap(prefixed))
    try sending.withLock { _ in
      var done = 0
      while done < bytes.count {
        let count = bytes[done...].withUnsafeBytes {
          segue_send(
            socket.descriptor, $0.baseAddress, $0.count, descriptors,
            Int32(done == 0 ? descriptors.count : 0))
        }
        guard count >= 0 || errno == EINTR else { throw Failure.system() }
        done += max(0, count)
      }
    }
  }

  /// The next message, or nil once the other end has gone.
  package func receive(limit: Int = Limits.messageBytes) throws -> Message? {
    var message = Message(fields: [])
    guard let size = read(4, files: &message.files)?.bigEndian else { return nil }
    guard size <= limit else {
      throw Failure("A message is larger than the limit of \(limit >> 20) MiB")
    }
    guard var rest = read(size, files: &message.files)?[...] else { return nil }
    while !rest.isEmpty {
      let count = rest.prefix(4).bigEndian
      guard count + 4 <= rest.count else { throw Failure("A message is malformed") }
      message.fields.append(Array(rest.dropFirst(4).prefix(count)))
      rest = rest.dropFirst(4 + count)
    }
    return message
  }

  /// Whether something can be received, or the other end has gone, within a time.
  package func hasInput(within seconds: Double) -> Bool {
    let deadline = Clock.now + seconds
    repeat {
      if waitForInput([socket.descriptor], seconds: deadline - Clock.now)[0].isReady { return true }
    } while Clock.now < deadline
    return false
  }

  private func read(_ count: Int, files: inout [File]) -> [UInt8]? {
    var bytes = [UInt8](repeating: 0, count: count)
    var (done, descriptors, received) = (0, [Int32](repeating: -1, count: 4), Int32(0))
    while done < count {
      let got = bytes.withUnsafeMutableBytes {
        segue_receive(
          socket.descriptor, $0.baseAddress?.advanced(by: done), count - done, &descriptors,
          &received)
      }
      if got == 0 || (got < 0 && errno != EINTR) { return nil }
      files += descriptors[..<Int(received)].map(File.init(owning:))
      done += max(0, got)
    }
    return bytes
  }
}

/// Another process of this same program, with a channel as its standard input and output.
package struct Subprocess: Sendable {
  package let id: pid_t
  package let channel: Channel

  /// This program's file. It still runs after an upgrade has replaced it on disk.
  package static let ownProgram: FilePath = "/proc/self/exe"

  package init(_ program: FilePath, arguments: [String], ownSession: Bool) throws {
    let (ours, theirs) = try Channel.pair()
    let words = (["segue"] + arguments).map { strdup($0) }
    defer { for word in words { free(word) } }
    id = program.withCString {
      segue_spawn($0, words + [nil], theirs.socket.descriptor, theirs.socket.descriptor, ownSession)
    }
    guard id > 0 else { throw Failure.system("Cannot start \(program)", code: -id) }
    channel = ours
  }

  /// Kills it. One that is stuck in the kernel is waited for on the side.
  package func end() {
    kill(id, SIGKILL)
    Thread.detach("reaper") { [id] in while waitpid(id, nil, 0) < 0, errno == EINTR {} }
  }
}
