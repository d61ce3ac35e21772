import Glibc
import SegueCore
import SegueSystem

/// A request, with the descriptors that came with it.
package struct ReceivedRequest: Sendable {
  package let request: Request
  package let files: [File]
}

// MARK: - Sending

// Either end may leave at any moment, and the other learns of it when it next receives. So only
// `deliver`, for work that should stop when nobody reads its output, reports a failure to send.
extension Channel {
  package func send(request: Request, descriptors: [Int32] = []) {
    sendUnlessGone(request.fields, descriptors: descriptors)
  }

  package func send(answer: Answer) { sendUnlessGone(answer.fields) }
  package func send(event: TerminalEvent) { sendUnlessGone(event.fields) }
  package func send(report: StartReport) { sendUnlessGone(report.fields) }

  package func deliver(answer: Answer) throws { try send(answer.fields) }

  private func sendUnlessGone(_ fields: MessageFields, descriptors: [Int32] = []) {
    do {
      try send(fields, descriptors: descriptors)
    } catch {
      // After half a message, neither end may be left waiting for the other.
      shutdown(socket.descriptor, Int32(SHUT_WR))
    }
  }
}

// MARK: - Receiving

extension Channel {
  /// Nil if the caller has gone, or asks for something that is not known.
  package func receiveRequest() throws -> ReceivedRequest? {
    guard let message = try receive(), let request = try Request(fields: message.fields) else {
      return nil
    }
    return ReceivedRequest(request: request, files: message.files)
  }

  /// Nil once the player has gone. Answers that only a later release knows are passed over.
  package func receiveAnswer() throws -> Answer? {
    while let message = try receive() {
      if let answer = Answer(fields: message.fields) { return answer }
    }
    return nil
  }

  /// Nil if the player died.
  package func receiveReport() throws -> StartReport? {
    guard let message = try receive() else { return nil }
    return StartReport(fields: message.fields)
  }

  /// A launcher that has gone, or cannot be understood, has hung up.
  package func receiveEvent() -> TerminalEvent {
    do {
      guard let message = try receive() else { return .hangUp }
      return TerminalEvent(fields: message.fields) ?? .hangUp
    } catch {
      Log.write("The launcher cannot be understood: \(error)")
      return .hangUp
    }
  }
}
