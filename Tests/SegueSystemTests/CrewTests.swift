import SegueCore
import Testing

@testable import SegueSystem

struct CrewTests {
  /// The widths that a pace goes through, given how long a request takes at each.
  private func widths(from start: Pace = Pace(), seconds: (Int) -> Double) -> (Set<Int>, Pace) {
    var pace = start
    var seen: [Int] = []
    for _ in 0..<2000 {
      pace.noteRequest(seconds: seconds(pace.width))
      seen.append(pace.width)
    }
    return (Set(seen.suffix(1000)), pace)
  }

  @Test func aLocalDiskGetsFewRequestsAndADistantMountMany() {
    #expect(widths { _ in 0.000_05 }.0 == [2])
    #expect(widths { _ in 0.02 }.0 == [Pace.widths.upperBound])
  }

  @Test func aDiskThatServesOneRequestAtATimeGetsFew() {
    #expect(widths { 0.01 * Double($0) }.0.allSatisfy { $0 <= 4 })
  }

  @Test func aLinkThatFillsUpGetsFewerAndThenMoreAgain() {
    let wide = widths { _ in 0.02 }.1
    let (crowded, pace) = widths(from: wide) { 0.02 * Double(max(1, $0 / 3)) }
    #expect(crowded.allSatisfy { $0 < 9 })
    #expect(widths(from: pace) { _ in 0.02 }.0 == [Pace.widths.upperBound])
  }

  @Test func aMountThatBecomesSlowerAtAnyWidthKeepsItsRequests() {
    #expect(widths(from: widths { _ in 0.005 }.1) { _ in 0.08 }.0 == [Pace.widths.upperBound])
  }

  @Test func slowRequestsBringMoreThreadsAndEachStepIsTakenOnce() throws {
    let tally = Monitor((left: 200, waiting: 0))
    let crew = Crew("test") {
      let number = tally.withLock { tally in
        tally.left -= 1
        return tally.left
      }
      guard number >= 0 else { return nil }
      // The last steps end only when the widest crew is at them together.
      if number < Pace.widths.upperBound {
        tally.update { $0.waiting += 1 }
        let met = tally.wait(seconds: 30, until: { $0.waiting == Pace.widths.upperBound })
        guard met else { throw Failure("Too few threads") }
      }
      return 0.02
    }
    try crew.finish()
    #expect(tally.current.waiting == Pace.widths.upperBound)
  }

  @Test func anErrorIsThrownWhileAnotherStepIsStuck() {
    let isFirst = Monitor(true)
    let release = Promise<Void>()
    let crew = Crew("test") {
      let wasFirst = isFirst.withLock { isFirst in
        defer { isFirst = false }
        return isFirst
      }
      guard wasFirst else { throw Failure.cancelled }
      try release.wait()
      return nil
    }
    #expect(throws: Failure.cancelled) { try crew.finish() }
    release.resolve(.success(()))
  }

  @Test(arguments: [0, 1, 500])
  func answersComeInTheOrderOfTheirInputs(count: Int) throws {
    let halve: @Sendable (Int) -> Int? = { $0.isMultiple(of: 2) ? $0 / 2 : nil }
    let inputs = Array(0..<count)
    #expect(try Crew.answers(to: inputs, request: halve) == inputs.map(halve))
  }

  @Test func thoseWhoGiveWayGoAfterAClaim() throws {
    let events = Monitor([String]())
    RightOfWay.claim {
      Thread.detach("test") {
        RightOfWay.giveWay()
        events.update { $0.append("import") }
      }
      events.wait(seconds: 0.05, until: { !$0.isEmpty })
      events.update { $0.append("song") }
    }
    events.wait(seconds: 30, until: { $0.count == 2 })
    #expect(events.current == ["song", "import"])
  }

  @Test func aClaimOutlastsAnEarlierOneThatEnds() throws {
    let events = Monitor([String]())
    RightOfWay.claim {
      Thread.detach("test") {
        RightOfWay.claim {
          events.update { $0.append("claimed") }
          events.wait(seconds: 0.2, until: { $0.contains("import") })
          events.update { $0.append("song") }
        }
      }
      events.wait(until: { !$0.isEmpty })
    }
    RightOfWay.giveWay()
    events.update { $0.append("import") }
    #expect(events.current == ["claimed", "song", "import"])
  }
}
