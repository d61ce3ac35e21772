import SegueSystem
import Testing

struct SerialThreadTests {
  private let thread: SerialThread = SerialThread("test")
  private let done: Monitor<[Int]> = Monitor([])

  private func noting(_ number: Int) -> SerialThread.Work {
    { [done] in done.update { $0.append(number) } }
  }

  @Test func workRunsInTheOrderThatItWasSent() {
    for number in 1...100 { thread.perform(noting(number)) }
    done.wait(seconds: 10) { $0.count == 100 }
    #expect(done.current == Array(1...100))
  }

  @Test func aTimerThatIsReplacedOrCancelledNeverRuns() {
    // Set on the thread itself, so that none can come due before all are set.
    thread.perform {
      thread.schedule("replaced", after: 0, noting(1))
      thread.schedule("cancelled", after: 0, noting(2))
      thread.schedule("replaced", after: 0.05, noting(3))
      thread.cancel("cancelled")
    }
    done.wait(seconds: 10) { $0.contains(3) }
    #expect(done.current == [3])
    #expect(!thread.isScheduled("replaced"))
  }
}
