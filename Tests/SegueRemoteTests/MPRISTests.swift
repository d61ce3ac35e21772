import SegueCore
import TestSupport
import Testing

@testable import SegueRemote

private let microsecondsInASecond: Int = 1_000_000

/// Ten seconds into a song of a minute.
private func playing(_ change: (inout PlayerStatus) -> Void = { _ in }) -> MPRISState {
  var status = PlayerStatus()
  status.state = .playing
  status.queue = EntryList([Entry(id: 7, song: 1)])
  status.entry = 7
  status.position = 10
  status.duration = 60
  change(&status)
  return MPRISState(status: status, cover: nil)
}

private func call(
  _ name: String, _ arguments: BusValue..., in state: MPRISState = playing()
) throws -> Command? {
  try #require(MPRISInterface.method(named: name)).command(state, arguments)
}

private func set(_ name: String, to value: BusValue) throws -> Command {
  try #require(MPRISInterface.property(named: name)).command(settingTo: value)
}

private func time(seconds: Int) -> BusValue { .int64(seconds * microsecondsInASecond) }

@Suite struct MPRISTests {
  @Test func everyPropertyHasTheTypeThatItDeclares() {
    for property in MPRISInterface.all.flatMap(\.properties) {
      #expect(property.value(playing()).type == property.type, "\(property.name)")
    }
  }

  @Test func controlsHaveNoEffectOnAnEmptyQueue() throws {
    let idle = MPRISState(status: PlayerStatus(), cover: nil)
    #expect(try call("PlayPause", in: idle) == nil)
    #expect(try call("PlayPause") == .playback(.toggle))
  }

  @Test func aSeekBeyondTheEndGoesToTheNextSong() throws {
    #expect(try call("Seek", time(seconds: 49)) == .playback(.seek(.by(49))))
    #expect(try call("Seek", time(seconds: 50)) == .playback(.next))
  }

  @Test func nothingSeeksWhileStoppedOrInABroadcast() throws {
    #expect(try call("Seek", time(seconds: 1), in: playing { $0.state = .stopped }) == nil)
    #expect(try call("Seek", time(seconds: 1), in: playing { $0.duration = nil }) == nil)
  }

  @Test func aPositionIsSetOnlyWithinTheSongThatItWasMeantFor() throws {
    let track = BusValue.objectPath("/org/segue/entry/7")
    #expect(try call("SetPosition", track, time(seconds: 60)) == .playback(.seek(.to(60))))
    #expect(try call("SetPosition", track, time(seconds: 61)) == nil)
    #expect(try call("SetPosition", track, time(seconds: -1)) == nil)
    #expect(try call("SetPosition", .objectPath("/org/segue/entry/6"), time(seconds: 5)) == nil)
  }

  @Test func aFileURLIsOpenedAsItsFile() throws {
    let command = try call("OpenUri", .string("file:///music/a%20b.flac"))
    #expect(command == .queue(.play(.locations([.file("/music/a b.flac")]))))
  }

  @Test func settingAPropertyGivesTheCommandThatMeansTheSame() throws {
    #expect(try set("Volume", to: .double(0.25)) == .playback(.volume(.to(25))))
    #expect(try set("LoopStatus", to: .string("Playlist")) == .playback(.repeatMode(.all)))
    #expect(try set("Rate", to: .double(1.5)) == .playback(.speed(.to(1.5))))
    #expect(try set("Rate", to: .double(0)) == .playback(.pause))
  }

  @Test func aValueThatAPropertyCannotHaveIsAWrongCall() {
    #expect(throws: Failure.usage("Volume cannot be set to that")) {
      try set("Volume", to: .double(.nan))
    }
    #expect(throws: Failure.usage("LoopStatus cannot be set to that")) {
      try set("LoopStatus", to: .string("Twice"))
    }
  }

  @Test func theSignalNamesWhatChangedButNeverThePosition() {
    let later = playing { status in
      status.position = 30
      status.isMuted = true
      status.state = .paused
    }
    #expect(later.changedProperties(since: playing()) == ["PlaybackStatus", "Volume"])
  }

  @Test func waitingCountsAsPlaying() {
    #expect(playing { $0.state = .waiting }.playbackStatus == "Playing")
  }
}
