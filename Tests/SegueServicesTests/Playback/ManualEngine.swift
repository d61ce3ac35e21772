import SegueSystem
import TestSupport
import Testing

@testable import SegueAudio
@testable import SegueAudioTests
@testable import SegueServices

/// The real engine on the manual-clock sink, with the link that a `QueueActor` is given. The test's
/// thread stands in for the output thread.
final class ManualEngine {
  private static let tickSeconds: Double = 0.05

  let sink: ManualSink = ManualSink()
  let link: EngineLink
  /// Returns once the engine's owner has dealt with all the events so far.
  var waitForOwner: () throws -> Void = {}
  private let output: Output

  init() {
    let engine = Engine(sink: sink)
    var onEvent: EngineLink.Listener = { _, _ in }
    link = EngineLink(
      clock: { [sink] in sink.now },
      makeEngine: { listener in
        onEvent = listener
        return engine
      })
    output = Output(shared: engine.shared, sink: sink, cache: nil, onEvent: onEvent)
  }

  deinit { output.feed.cut(from: 0) }

  func pass(_ seconds: Double) throws {
    let ticks = Int((seconds / Self.tickSeconds).rounded())
    for _ in 0..<ticks {
      try catchUp()
      sink.pass(Self.tickSeconds)
    }
    try catchUp()
  }

  func playToTheEnd() throws {
    let deadline = sink.now + 60
    while link.audible.isPlaying, sink.now < deadline {
      try pass(Self.tickSeconds)
    }
    try #require(link.audible.state == .stopped)
  }

  /// No time passes until the owner has answered the engine and the decoder is ahead, so that every
  /// run is the same.
  private func catchUp() throws {
    let deadline = Clock.now + 30
    try step()
    while hasOrders || (link.audible.isPlaying && !isDecoderAhead) {
      try #require(Clock.now < deadline)
      Clock.sleep(0.001)
      try step()
    }
    try step()
  }

  private func step() throws {
    _ = output.step([])
    try waitForOwner()
  }

  private var hasOrders: Bool { !link.engine.shared.current.orders.isEmpty }

  /// Whether the feed has more than the sink can take, or there is nothing left to decode.
  private var isDecoderAhead: Bool {
    let feed = output.feed.state.current
    if feed.seconds >= Feed.lowSeconds { return true }
    guard let newest = feed.blocks.last ?? output.timeline.blocks.last?.block else { return false }
    return newest.endsTurn && newest.turn == feed.tracks.keys.max()
  }
}
