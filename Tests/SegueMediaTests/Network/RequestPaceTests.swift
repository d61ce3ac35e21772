import Testing

@testable import SegueMedia

struct RequestPaceTests {
  /// The share of the time in which bytes come, over ten requests.
  private func busyShare(delay: Double, bytesPerSecond: Double) -> Double {
    var pace = RequestPace()
    var transfer = 0.0
    for _ in 1...10 {
      let seconds = Double(pace.size) / bytesPerSecond
      transfer += seconds
      pace.noteAnswer(after: delay)
      pace.noteTransfer(ofBytes: pace.size, in: seconds)
    }
    return transfer / (transfer + delay * 10)
  }

  @Test(arguments: [0.1, 0.6, 2], [50_000.0, 200_000])
  func aServersDelayCostsLittleOfItsLink(delay: Double, bytesPerSecond: Double) {
    #expect(busyShare(delay: delay, bytesPerSecond: bytesPerSecond) > 0.85)
  }

  @Test func aQuickServerIsAskedForHalfASecondAtATime() {
    var pace = RequestPace()
    for delay in [0.9, 0.01, 0.9, 0.01] {
      pace.noteAnswer(after: delay)
      pace.noteTransfer(ofBytes: pace.size, in: Double(pace.size) / 100_000)
    }
    #expect(!pace.isServerSlow)
    #expect(abs(pace.size - 50_000) <= 1)
  }
}
