import CSystem
import Glibc
import SegueCore

/// Messages over a unix socket. A message is a list of byte strings, and may carry descriptors.
///
/// On the wire each field follows its length, and all the fields follow theirs. A length is four
/// bytes, highest first. Any thread may send; one at a time may receive.
package final class Channel: Sendable {
  package struct Message: Sendable {
    package var fields: [[UInt8]]
    package var files: [File] = []
  }

  /// The type to make a channel's socket with.
  package static let streamType: Int32 = Int32(SOCK_STREAM.rawValue | SOCK_CLOEXEC.rawValue)
  private static let lengthSize: Int = MemoryLayout<UInt32>.size

  package let socket: File
  /// Held through a whole message, so that those of two threads do not mix.
  private let sendingLock: Monitor<Void> = Monitor(())

  package init(_ socket: File) { self.socket = socket }

  /// Two channels joined to each other.
  package static func pair() throws -> (Channel, Channel) {
    var ends: [Int32] = [0, 0]
    guard socketpair(AF_UNIX, streamType, 0, &ends) == 0 else {
      throw Failure.system("Cannot make a socket")
    }
    return (Channel(File(owning: ends[0])), Channel(File(owning: ends[1])))
  }
}

// MARK: - Sending

extension Channel {
  package func send(_ fields: [[UInt8]], descriptors: [Int32] = []) throws {
    let bytes = Self.withLength(fields.flatMap(Self.withLength))
    try sendingLock.withLock { _ in
      var sent = 0
      while sent < bytes.count {
        // The descriptors travel with the first byte.
        sent += try sendSome(of: bytes[sent...], descriptors: sent == 0 ? descriptors : [])
      }
    }
  }

  /// Gives the count of bytes sent, which is 0 if a signal came first.
  private func sendSome(of bytes: ArraySlice<UInt8>, descriptors: [Int32]) throws -> Int {
    let descriptorCount = Int32(descriptors.count)
    let count = bytes.withUnsafeBytes { bytes in
      segue_send(socket.descriptor, bytes.baseAddress, bytes.count, descriptors, descriptorCount)
    }
    if count >= 0 { return count }
    guard errno == EINTR else { throw Failure.system() }
    return 0
  }

  private static func withLength(_ bytes: [UInt8]) -> [UInt8] {
    withUnsafeBytes(of: UInt32(bytes.count).bigEndian, Array.init) + bytes
  }
}

// MARK: - Receiving

extension Channel {
  /// The next message, or nil once the other end has gone.
  package func receive(limit: Int = Limits.messageBytes) throws -> Message? {
    var files: [File] = []
    guard let length = read(Self.lengthSize, files: &files)?.bigEndian else { return nil }
    guard length <= limit else {
      throw Failure(Failure.overLimit("A message", bytes: limit).message)
    }
    guard let body = read(length, files: &files) else { return nil }
    return Message(fields: try Self.fields(in: body), files: files)
  }

  /// Whether something can be received, or the other end has gone, within a time.
  package func hasInput(within seconds: Double) -> Bool {
    let deadline = Clock.now + seconds
    repeat {
      let states = waitForInput([socket.descriptor], seconds: deadline - Clock.now)
      if states[0].isReady { return true }
    } while Clock.now < deadline
    return false
  }

  /// Returns once the other end has gone, whatever it sends until then.
  package func waitForHangUp() {
    // A hang-up is reported without being asked for.
    var request = pollfd(fd: socket.descriptor, events: 0, revents: 0)
    let noTimeout: Int32 = -1
    while poll(&request, 1, noTimeout) < 0, errno == EINTR {}
  }

  private static func fields(in body: [UInt8]) throws -> [[UInt8]] {
    var fields: [[UInt8]] = []
    var rest = body[...]
    while !rest.isEmpty {
      let length = rest.prefix(lengthSize).bigEndian
      guard lengthSize + length <= rest.count else { throw Failure("A message is malformed") }
      rest = rest.dropFirst(lengthSize)
      fields.append(Array(rest.prefix(length)))
      rest = rest.dropFirst(length)
    }
    return fields
  }

  /// Exactly `count` bytes, or nil if the other end goes first. Descriptors are added to `files`.
  private func read(_ count: Int, files: inout [File]) -> [UInt8]? {
    let bytes = [UInt8](upTo: count) { room, _ in receiveSome(into: room, files: &files) }
    return bytes.count == count ? bytes : nil
  }

  /// Gives the count of bytes received, which is 0 once the socket is closed or reset.
  private func receiveSome(into room: UnsafeMutableRawBufferPointer, files: inout [File]) -> Int {
    var descriptors = [Int32](repeating: -1, count: Int(segue_most_descriptors))
    var descriptorCount: Int32 = 0
    while true {
      let count = segue_receive(
        socket.descriptor, room.baseAddress, room.count, &descriptors, &descriptorCount)
      if count < 0, errno == EINTR { continue }
      files += descriptors.prefix(Int(descriptorCount)).map(File.init(owning:))
      return max(0, count)
    }
  }
}
