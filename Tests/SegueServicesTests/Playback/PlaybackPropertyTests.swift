import SegueAudio
import SegueCore
import TestSupport
import Testing

@testable import SegueServices

@Suite struct PlaybackPropertyTests {
  @Test(arguments: 1...30 as ClosedRange<UInt64>)
  func theEngineTheDiskAndObserversKeepUpWithAnyRunOfEvents(seed: UInt64) throws {
    var run = RandomRun(seed: seed)
    for _ in 0..<300 {
      try run.takeStep()
    }
    #expect(run.playedTracks > 0)
    #expect(run.refusals > 0)
  }

  @Test func theSameSeedGivesTheSameEffects() throws {
    var first = RandomRun(seed: 7)
    var second = RandomRun(seed: 7)
    for _ in 0..<300 {
      try first.takeStep()
      try second.takeStep()
      try #require(first.player.effects == second.player.effects)
    }
  }
}

/// Does random things to a player, and checks after each what must always hold.
private struct RandomRun {
  private enum Happening: CaseIterable {
    case control, edit, undo, trackEnds, trackFails, timePasses, songComesOrGoes, autoplayChooses
  }

  private static let controls: [PlaybackCommand] = [
    .resume(), .resume(), .pause, .toggle, .stop, .next, .previous, .step(forward: true),
    .step(forward: false), .seek(.by(40)), .volume(.by(-5)), .shuffle(nil), .repeatMode(nil),
    .gain(.auto), .sleep(seconds: 20), .sleep(seconds: nil), .sleepAfterSong, .shuffle(.albums),
    .autoplay(nil),
  ]

  let player: PaperPlayer
  private(set) var playedTracks: Int = 0
  private(set) var refusals: Int = 0
  private var random: SeededRandom
  private var undoSteps: [QueueSnapshot] = []
  /// What the effects so far have put on disk, and have shown to observers.
  private var savedQueue: PlayQueue = PlayQueue()
  private var savedModes: Modes = Modes()
  private var shown: PlayerStatus = PlayerStatus()

  init(seed: UInt64) {
    player = PaperPlayer(seed: seed)
    random = SeededRandom(seed: seed)
  }

  mutating func takeStep() throws {
    let before = player.status
    let failsToRead = Int.random(in: 0..<8, using: &random) == 0
    player.library.isBroken = failsToRead
    player.effects = []
    do {
      try bringAbout(pick(Happening.allCases))
    } catch {
      refusals += 1
      try #require(player.status == before)
      try #require(player.effects.isEmpty)
    }
    try checkRecords()
    try checkCurrentEntry()

    player.library.isBroken = false
    // After a failed read the plan may be stale, until the next one that succeeds.
    if failsToRead { player.react(to: .libraryChanged(.everything)) }
    try checkRecords()
    try checkPlan()

    // The engine answers every order with this.
    if !player.orders.isEmpty { player.react(to: .engine(.changed)) }
    let isSavingPosition = player.state.positionSaveTime != nil
    try #require(isSavingPosition == player.audible.isPlaying)
  }

  // MARK: Happenings

  private mutating func bringAbout(_ happening: Happening) throws {
    switch happening {
    case .control:
      try player.control(pick(Self.controls))
    case .edit:
      undoSteps.append(try player.edit(randomEdit()))
    case .undo:
      if let snapshot = undoSteps.popLast() { try player.request(.restore(snapshot)) }
    case .trackEnds:
      finishTrack(failure: nil)
    case .trackFails:
      finishTrack(failure: Failure("Bad"))
    case .timePasses:
      player.pass(pick([1, 5, 30]))
    case .autoplayChooses:
      player.choose([pick(PaperPlayer.songIDs), pick(PaperPlayer.songIDs)])
    case .songComesOrGoes:
      player.change(pick(PaperPlayer.songIDs)) { $0.isAvailable.toggle() }
    }
  }

  private mutating func finishTrack(failure: Failure?) {
    guard player.audible.state == .playing else { return }
    playedTracks += 1
    player.finishTrack(failure: failure)
  }

  private mutating func randomEdit() -> PlaybackRequest {
    let songs = (0..<pick([1, 3, 15])).map { _ in pick(PaperPlayer.songIDs) }
    let positions = Array(1...player.state.queue.count + 1)
    let choice = EntryChoice.position(pick(positions))
    let destination = pick(positions)
    let mix = Mix(picks: songs.map { Pick($0, reason: "Fits") }, basis: .sound)
    return pick([
      .play(songs, start: nil), .play(songs, start: 0), .add(songs, next: true),
      .add(songs, next: false), .remove(choice), .move(choice, to: destination), .jump(choice),
      .clear, .mix(mix, startsIfSilent: true), .mix(mix, startsIfSilent: false),
    ])
  }

  private mutating func pick<Choice>(_ choices: [Choice]) -> Choice {
    choices[Int.random(in: choices.indices, using: &random)]
  }

  // MARK: What must hold

  private mutating func checkRecords() throws {
    for change in player.saves {
      if case .queue(let queue) = change { savedQueue = queue }
      if case .modes(let modes) = change { savedModes = modes }
    }
    if player.effects.contains(.publish) { shown = player.state.status }
    try #require(savedQueue == player.state.queue)
    try #require(savedModes == player.state.modes)
    try #require(shown == player.state.status)
    try #require(player.wakeTime == player.state.nextDeadline)
  }

  private func checkCurrentEntry() throws {
    let queue = player.state.queue
    try #require(queue.current == queue.currentEntry?.id)
    guard let track = player.track else { return }
    try #require(track.entry == queue.current)
    try #require(player.song == queue.currentEntry?.song)
  }

  private func checkPlan() throws {
    try #require(player.song == player.state.queue.currentEntry?.song)
    guard player.track != nil else { return }
    try #require(player.upcomingEntries == expectedUpcoming)
  }

  /// What follows the current entry, worked out on plain arrays.
  private var expectedUpcoming: [EntryID] {
    let ahead = TrackPlanner.tracksAhead
    let entries = player.state.queue.order.entries
    guard let index = player.state.queue.currentPosition else { return [] }
    if player.state.sleep == .endOfSong { return [] }
    var following = Array(entries[(index + 1)...])
    switch player.state.modes.repeatMode {
    case .one: return Array(repeating: entries[index].id, count: ahead)
    case .all: following += repeatElement(entries, count: ahead).joined()
    case .off: break
    }
    let available = following.filter { player.library.all[$0.song]?.isAvailable == true }
    return available.prefix(ahead).map(\.id)
  }
}
