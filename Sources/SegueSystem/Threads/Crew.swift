/// Threads that share work on one file system, as many as its `Pace` calls for.
package final class Crew: Sendable {
  /// Does one piece of the work, and gives the seconds that a request to the file system took in
  /// it. Nil says that there is no more work.
  package typealias Step = @Sendable () throws -> Double?

  private struct State {
    var pace: Pace = Pace()
    var threads: Int = 0
    var isOutOfWork: Bool = false
    /// The first that a step has thrown.
    var error: (any Error)?
  }

  private let name: String
  private let step: Step
  private let state: Monitor<State> = Monitor(State())

  /// The work starts at once, with the priority of the calling thread.
  package init(_ name: String, step: @escaping Step) {
    self.name = name
    self.step = step
    hire()
  }

  /// Waits for all the work to be done. A step's error ends the work, and is thrown without waiting
  /// for the other steps, which may be stuck on a dead mount.
  package func finish() throws {
    state.wait(until: { $0.threads == 0 || $0.error != nil })
    if let error = state.current.error { throw error }
  }

  private func hire() {
    let vacancies = state.withLock { state in
      guard !state.isOutOfWork else { return 0 }
      let vacancies = max(0, state.pace.width - state.threads)
      state.threads += vacancies
      return vacancies
    }
    for _ in 0..<vacancies {
      Thread.detach(name) { self.work() }
    }
  }

  private func work() {
    do {
      while let seconds = try step() {
        guard staysOn(afterRequestOf: seconds) else { return }
        hire()
      }
      leave(with: nil)
    } catch {
      leave(with: error)
    }
  }

  /// False for a thread that is one too many, and has been counted out.
  private func staysOn(afterRequestOf seconds: Double) -> Bool {
    state.withLock { state in
      state.pace.noteRequest(seconds: seconds)
      let isNeeded = state.threads <= state.pace.width && state.error == nil
      if !isNeeded { state.threads -= 1 }
      return isNeeded
    }
  }

  private func leave(with error: (any Error)?) {
    state.update { state in
      state.isOutOfWork = true
      state.error = state.error ?? error
      state.threads -= 1
    }
  }
}

extension Crew {
  /// Makes a request for each input, many at once, and gives the answers in the inputs' order.
  package static func answers<Input: Sendable, Answer: Sendable>(
    to inputs: [Input],
    request: @escaping @Sendable (Input) throws -> Answer
  ) throws -> [Answer] {
    let unasked = Monitor(inputs.indices[...])
    let answers = Monitor([Answer?](repeating: nil, count: inputs.count))
    let crew = Crew("import") {
      guard let index = unasked.withLock({ $0.popFirst() }) else { return nil }
      let started = Clock.now
      let answer = try request(inputs[index])
      answers.withLock { $0[index] = answer }
      return Clock.now - started
    }
    try crew.finish()
    return answers.current.compactMap { $0 }
  }
}
