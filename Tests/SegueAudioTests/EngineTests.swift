import SegueCore
import SegueMedia
import SegueSystem
import TestSupport
import Testing

@testable import SegueAudio

/// A sink whose time passes only when a test says so. Only the test's thread touches more than `wake`.
private final class ManualSink: Sink, @unchecked Sendable {
  var now = 0.0
  var format: AudioFormat?
  var isSuspended = false
  var isServerUp = true
  var isPaused = false
  var queued: [Float] = []
  var heard: [Float] = []
  var wantsMore: Bool { queued.count < 8000 }

  func connect() throws { if !isServerUp { throw Failure("No sound server", kind: .soundServer) } }

  func open(_ format: AudioFormat) throws {
    try connect()
    self.format = format
  }

  func close() { (format, queued) = (nil, []) }
  func apply(_ settings: StreamSettings) {}
  func setPaused(_ isPaused: Bool) { self.isPaused = isPaused }
  func write(_ samples: [Float]) { queued += samples }
  func pendingFrames() -> Int? { queued.count }
  func wait(seconds: Double?) -> [SinkEvent] { [] }
  func wake() {}

  func discard(atMost frames: Int) -> Int {
    let count = min(frames, queued.count)
    queued.removeLast(count)
    return count
  }
}

private final class Rig {
  let sink = ManualSink()
  let engine: Engine
  private var output: Output!
  private let scratch: Scratch
  var events: [EngineEvent] = []

  init() throws {
    (scratch, engine) = (try Scratch(), Engine(sink: sink))
    output = Output(shared: engine.shared, sink: sink, cache: nil) { [unowned self] event, _ in
      if event != .changed { events.append(event) }
    }
  }

  deinit { output.feed.cut(from: 0) }

  /// Track N is a steady level of N thousand.
  func track(_ number: Int, seconds: Double) throws -> Track {
    let wave = steadyWave(level: Int16(number * 1000), seconds: seconds)
    let path = try scratch.write(FilePath("\(number).wav"), wave)
    return Track(entry: number, locations: [.file(path)], name: "")
  }

  var position: Double { engine.status.position(at: sink.now) }

  func samples(of number: Int) -> Int { sink.heard.count { $0 == Float(number * 1000) / 32768 } }

  /// Steps, and lets the decoder's real thread get as far ahead as it can.
  func settle(_ sinkEvents: [SinkEvent] = []) {
    _ = output.step(sinkEvents)
    guard [.playing, .waiting].contains(engine.status.state) else { return }
    for _ in 0..<10_000 {
      let state = output.feed.state.current
      let isDone =
        state.blocks.last.map { $0.sound == nil && $0.turn == state.tracks.keys.max() } ?? false
      if isDone || state.seconds >= Feed.lowSeconds
        || (state.blocks.isEmpty && output.hasWrittenAll)
      {
        break
      }
      Clock.sleep(0.001)
    }
    _ = output.step([])
  }

  func pass(_ seconds: Double) {
    for _ in 0..<Int((seconds * 20).rounded()) {
      settle()
      sink.now += 0.05
      guard !sink.isPaused, !sink.isSuspended else { continue }
      sink.heard += sink.queued.prefix(400)
      sink.queued = Array(sink.queued.dropFirst(400))
    }
    settle()
  }
}

extension Output {
  fileprivate var hasWrittenAll: Bool {
    timeline.lastTurn == feed.state.current.tracks.keys.max() && timeline.endsWithTurn
  }
}

extension Timeline {
  fileprivate var endsWithTurn: Bool { spans.last.map { $0.block.sound == nil } ?? false }
}

@Test func theTrackChangesWhenItIsHeardNotWhenItIsDecoded() throws {
  let rig = try Rig()
  let (one, two) = (try rig.track(1, seconds: 1), try rig.track(2, seconds: 1))
  rig.engine.load(one, upcoming: [two], playing: true)
  rig.pass(0.95)
  #expect(rig.events.isEmpty && abs(rig.position - 0.95) < 0.001)
  rig.pass(0.1)
  #expect(rig.events == [.finished(one, nil), .advanced(two)] && abs(rig.position - 0.05) < 0.001)
  rig.pass(1)
  #expect(rig.events.last == .ended && rig.engine.status.state == .stopped)
  #expect(rig.sink.heard.count == 16000 && rig.samples(of: 1) == 8000 && rig.samples(of: 2) == 8000)
}

@Test func aPauseHoldsTheClockAndLosesNoSample() throws {
  let rig = try Rig()
  rig.engine.load(try rig.track(1, seconds: 2), upcoming: [], playing: true)
  rig.pass(0.5)
  rig.engine.setPlaying(false)
  rig.pass(1)
  #expect(
    rig.engine.status.state == .paused && abs(rig.position - 0.5) < 0.001 && rig.sink.isPaused)
  rig.engine.setPlaying(true)
  rig.pass(2)
  // The hundredth of a second that faded out is heard again, fading in.
  #expect(rig.sink.heard.count == 16000 + 80)
}

@Test func aPauseAnywhereInABlockHasAWholeFade() throws {
  let rig = try Rig()
  rig.engine.load(try rig.track(1, seconds: 20), upcoming: [], playing: true)
  for frames in stride(from: 200, to: 3000, by: 37) {
    rig.settle()
    rig.sink.queued.removeFirst(frames)
    rig.engine.setPlaying(false)
    rig.settle()
    #expect(rig.sink.queued.count == 80)
    rig.pass(0.2)
    rig.engine.setPlaying(true)
  }
}

@Test func aLateEditTakesBackWhatTheSinkAlreadyHeld() throws {
  let rig = try Rig()
  rig.engine.load(
    try rig.track(1, seconds: 1), upcoming: [try rig.track(2, seconds: 1)], playing: true)
  rig.pass(0.9)
  rig.engine.follow(entry: 1, with: [try rig.track(3, seconds: 1)])
  rig.pass(1.5)
  #expect([1, 2, 3].map(rig.samples) == [8000, 0, 8000])
}

@Test func withoutAServerItWaitsAndThenGoesOnFromTheSamePlace() throws {
  let rig = try Rig()
  rig.engine.load(try rig.track(1, seconds: 2), upcoming: [], playing: true)
  rig.pass(0.5)
  rig.sink.isServerUp = false
  rig.sink.close()
  rig.settle([.lost("Gone")])
  rig.pass(3)
  #expect(rig.engine.status.state == .waiting && abs(rig.position - 0.5) < 0.001)
  rig.sink.isServerUp = true
  rig.pass(3)
  #expect(rig.sink.heard.count == 16000)
}

@Test func theServersPauseIsLiftedOnlyIfNobodyElsePaused() throws {
  let rig = try Rig()
  rig.engine.load(try rig.track(1, seconds: 5), upcoming: [], playing: true)
  rig.pass(0.1)
  rig.settle([.pauseRequested])
  #expect(rig.engine.status.state == .paused)
  rig.settle([.resumeAllowed])
  #expect(rig.engine.status.state == .playing)
  rig.settle([.deviceGone])
  rig.settle([.pauseRequested, .resumeAllowed])
  #expect(rig.engine.status.state == .paused)
}

@Test func aMissingTrackIsReportedInItsTurn() throws {
  let rig = try Rig()
  let missing = Track(entry: 9, locations: [.file("/nowhere.mp3")], name: "")
  rig.engine.load(
    try rig.track(1, seconds: 0.5), upcoming: [missing, try rig.track(2, seconds: 0.5)],
    playing: true)
  rig.pass(0.4)
  #expect(rig.events.isEmpty)
  rig.pass(1)
  #expect(
    rig.events.contains(.finished(missing, Failure("No such file or directory", kind: .notFound))))
  #expect(rig.sink.heard.count == 8000)
}
