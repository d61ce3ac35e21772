import SegueCore
import SegueSystem
import TestSupport
import Testing

@testable import SegueAudio

/// An engine on a manual clock. The test's thread stands in for the output thread, and files are
/// decoded on the engine's real decoder thread.
final class Rig {
  private static let tickSeconds: Double = 0.05
  private static let decodingPatienceSeconds: Double = 30

  let sink: ManualSink = ManualSink()
  let engine: Engine
  let scratch: Scratch
  /// All but `changed`.
  private(set) var events: [EngineEvent] = []

  private lazy var output: Output = Output(shared: engine.shared, sink: sink, cache: nil) {
    [unowned self] event, _ in
    if event != .changed { events.append(event) }
  }

  init() throws {
    scratch = try Scratch()
    engine = Engine(sink: sink)
  }

  deinit { output.feed.cut(from: 0) }

  var status: EngineStatus { engine.status }
  var position: Double { status.position(at: sink.now) }
  var heard: [Float] { sink.heard }

  func track(_ entry: EntryID, _ wave: Wave) throws -> Track {
    let path = try scratch.write(FilePath("\(entry).wav"), wave.file)
    return Track(entry: entry, locations: [.file(path)], name: "")
  }

  /// Plays the first track, with the others to follow.
  func play(_ first: Track, _ upcoming: Track...) {
    engine.load(first, upcoming: upcoming, playing: true)
  }

  /// Lets the engine do all that it can without time passing.
  func catchUp(with sinkEvents: [SinkEvent] = []) {
    _ = output.step(sinkEvents)
    // A track that is given up has its successor's decoder started in the step after.
    _ = output.step([])
    guard isPlaying else { return }
    waitForDecoder()
    _ = output.step([])
  }

  func pass(_ seconds: Double) {
    let ticks = Int((seconds / Self.tickSeconds).rounded())
    for _ in 0..<ticks {
      catchUp()
      sink.pass(Self.tickSeconds)
    }
    catchUp()
  }

  func playToTheEnd() {
    let deadline = sink.now + 60
    repeat {
      pass(Self.tickSeconds)
    } while isPlaying && sink.now < deadline
    #expect(status.state == .stopped)
  }

  private var isPlaying: Bool { status.state == .playing || status.state == .waiting }

  private func waitForDecoder() {
    let deadline = Clock.now + Self.decodingPatienceSeconds
    while !isDecoderAhead {
      guard Clock.now < deadline else {
        Issue.record("The decoder did not get ahead")
        return
      }
      Clock.sleep(0.001)
    }
  }

  /// Whether the feed has more than the sink can take, or there is nothing left to decode.
  private var isDecoderAhead: Bool {
    let feed = output.feed.state.current
    if feed.seconds >= Feed.lowSeconds { return true }
    guard let newest = feed.blocks.last ?? output.timeline.blocks.last?.block else { return false }
    return newest.endsTurn && newest.turn == feed.tracks.keys.max()
  }
}

extension Double {
  /// Whether two times are the same to the millisecond.
  func isAbout(_ other: Double) -> Bool { abs(self - other) < 0.001 }
}
