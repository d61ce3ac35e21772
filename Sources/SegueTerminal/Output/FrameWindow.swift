/// Keeps a video's frames from piling up on the way to a slow terminal, where the answer to a key
/// would queue behind them. Each frame is followed by a question, whose answer says that it is
/// through.
struct FrameWindow {
  /// One more than can be drawn at a time hides the delay of a distant terminal.
  private static let mostUnanswered: Int = 2
  /// After this long, an answer counts as lost.
  private static let patienceSeconds: Double = 2

  private var questions: Int = 0
  private var lastQuestionTime: Double = 0
  /// For a terminal that gives no answers: it gets as long to rest as the last frame took to write.
  private var restEnd: Double = 0

  /// `answers` counts all that have come.
  func isOpen(answers: Int, at now: Double) -> Bool {
    guard answers > 0 else { return now >= restEnd }
    let isPatienceOver = now - lastQuestionTime > Self.patienceSeconds
    return questions - answers < Self.mostUnanswered || isPatienceOver
  }

  /// Whether an answer is on its way, from a terminal that gives them.
  func awaitsAnswer(answers: Int) -> Bool { answers > 0 && answers < questions }

  mutating func noteQuestion(answers: Int, writtenFrom start: Double, to end: Double) {
    if start - lastQuestionTime > Self.patienceSeconds { questions = answers }
    questions += 1
    lastQuestionTime = end
    restEnd = end + (end - start)
  }
}
