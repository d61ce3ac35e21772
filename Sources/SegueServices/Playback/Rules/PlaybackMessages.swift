import SegueAudio
import SegueCore

/// What a listener asks of playback. It can be refused.
enum PlaybackRequest: Sendable {
  case control(PlaybackCommand)
  /// Replaces the queue. `start` is an index into the songs.
  case play([SongID], start: Int?)
  /// Replaces it with songs that keep their order even while shuffle is on.
  case playAlbum([SongID])
  /// Gives the queue the rest of the list that it was started with, unless it has been replaced.
  case complete(EntryList, with: [SongID])
  case add([SongID], next: Bool)
  /// Queues a mix to play next.
  case mix(Mix, startsIfSilent: Bool)
  case jump(EntryChoice)
  case remove(EntryChoice)
  /// The destination counts from 1.
  case move(EntryChoice, to: Int)
  case nudge(Set<EntryID>, down: Bool)
  case clear
  case restore(QueueSnapshot)
  /// Nil goes back to the config's mode.
  case chooseCache(CacheMode?, for: [Location])
}

/// What happens to playback unasked.
enum PlaybackEvent: Sendable {
  /// The first event, with the position at which the last run left the current entry, and how many
  /// seconds of it had been heard.
  case started(position: Double, heard: Double = 0)
  case engine(EngineEvent)
  case libraryChanged(ChangeSet)
  /// The answer to `PlaybackEffect.chooseMore`.
  case chosen([Pick])
  /// A time named by `PlaybackEffect.wake` may have come.
  case tick
  case quitting
}

/// What the rules want done, in order. None of it may wait for a file or for the library's writer.
enum PlaybackEffect: Equatable, Sendable {
  case engine(EngineOrder)
  case save(SessionChange)
  /// Tells observers that the status is new.
  case publish
  case post(Notice)
  /// Asks for a scan of a file that is missing or slow.
  case recheck(FilePath)
  /// Asks for songs for autoplay, which come as an event.
  case chooseMore(MixOrder)
  /// These two go to the commands that wait to hear how playing goes.
  case reportFailure(Failure)
  case reportEnd
  /// Asks for a `tick`, in place of any asked for before. Nil asks for none.
  case wake(at: Double?)
}

enum EngineOrder: Equatable, Sendable {
  case load(Track, upcoming: [Track], playing: Bool, fadesIn: Bool)
  case follow(EntryID, with: [Track])
  case setPlaying(Bool)
  case stop
  case setEffects(Effects)
  case setStream(StreamSettings)
}

/// Something that must outlast the run.
enum SessionChange: Equatable, Sendable {
  case queue(PlayQueue)
  case modes(Modes)
  case position(Double, heard: Double)
  /// Nil once the song has been heard to its end.
  case bookmark(Double?, of: SongID)
  case speed(Double, of: Book)
  case listen(to: SongID, seconds: Double, Listen.Ending)
  /// A length learned by playing, as that of a URL is.
  case duration(Double, of: SongID)
  /// What a station calls itself.
  case name(String, of: SongID)
}

/// The queue as it was, for undo.
struct QueueSnapshot: Sendable {
  var queue: PlayQueue
  var position: Double
  var state: PlayState
  /// Whether the edit took playback off the current entry, so that undoing it goes back there.
  var isLeftByEdit: Bool = false
}
