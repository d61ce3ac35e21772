/// Something to do, however it was asked for: by key, on the `:` line, on the command line or over
/// MPRIS.
package enum Command: Equatable, Sendable {
  case playback(PlaybackCommand)
  case queue(QueueCommand)
  case playlist(PlaylistCommand)
  case source(SourceCommand)
  case song(SongCommand)
  case station(StationCommand)
  case analysis(AnalysisCommand)
  case moveIn(Move)
  case scrobble(ScrobbleCommand)
  case report(ReportCommand)
  case tool(ToolCommand)
  case screen(ScreenCommand, argument: String = "")
  case undo
  case redo
  case quit
}

/// A new value, or a step from the present one.
package enum Adjustment: Equatable, Sendable {
  case to(Double)
  case by(Double)

  package func applied(to value: Double) -> Double {
    switch self {
    case .to(let new): new
    case .by(let step): value + step
    }
  }
}

package enum ChapterChoice: Equatable, Sendable {
  case next, previous
  /// From 1.
  case number(Int)
}

package enum PlaybackCommand: Equatable, Sendable {
  case resume(wait: Bool = false)
  case pause, toggle, stop, next, previous
  /// Goes to the next or the previous song, and stays stopped if it was.
  case step(forward: Bool)
  case seek(Adjustment)
  case chapter(ChapterChoice)
  case volume(Adjustment)
  /// For these four, nil means the next setting.
  case mute(Bool?)
  case shuffle(ShuffleMode?)
  case autoplay(Bool?)
  case repeatMode(RepeatMode?)
  case speed(Adjustment)
  case equalizer(Equalizer)
  case gain(GainMode)
  case crossfade(Double)
  /// Nil cancels the timer.
  case sleep(seconds: Double?)
  case sleepAfterSong
  /// Nil follows the system's default.
  case device(String?)
}

package enum QueueCommand: Equatable, Sendable {
  case play(Selection, from: RowID? = nil, wait: Bool = false)
  case add(Selection, next: Bool)
  /// Queues songs that follow from some, and that lead to the first of `destination`.
  case mix(Selection, destination: Selection? = nil, count: Int = Self.usualMixCount)
  /// Plays it in place of the queue.
  case randomAlbum
  case jump(EntryChoice)
  case remove(EntryChoice)
  /// The destination counts from 1.
  case move(EntryChoice, to: Int)
  case nudge(Set<EntryID>, down: Bool)
  case clear

  package static let usualMixCount: Int = 20
}

package enum AnalysisCommand: Equatable, Sendable {
  /// Analyses what is due, now and from now on. Distant folders are read only if that is allowed,
  /// here or before.
  case start([AnalysisKind], allowsDistant: Bool = false)
  case stop
}

package enum PlaylistCommand: Equatable, Sendable {
  case create(String, songs: Selection? = nil, search: String? = nil)
  case delete([PlaylistChoice])
  case rename(PlaylistChoice, to: String)
  case duplicate(PlaylistChoice, as: String?)
  case add(PlaylistChoice, Selection)
  case remove(PlaylistChoice, EntryChoice)
  case move(PlaylistChoice, EntryChoice, to: Int)
  case nudge(PlaylistChoice, Set<EntryID>, down: Bool)
  case play(PlaylistChoice, wait: Bool)
  /// A name is only for a single file.
  case importFiles([Location], name: String?)
  case export(PlaylistChoice, to: FilePath, relative: Bool)
}

package enum SourceCommand: Equatable, Sendable {
  /// Imports all that is at or below these paths. A playlist file becomes a playlist.
  case add([FilePath])
  /// Adds a source and lists its files, so that the listener can choose among them.
  case index(FilePath)
  case importRows([RowID])
  case demo
  /// Adds a server and imports its songs. Without a secret, the config's command gives it.
  case addServer(Server, secret: Secret? = nil)
  /// Nil rescans every source. `inFull` has a server list all its songs, changed or not.
  case rescan(FilePath?, inFull: Bool = false)
  case relocate(FilePath, to: FilePath)
  case remove(FilePath)
  case cleanUp
  case cancel
}

/// An order to bring over what another player keeps.
package struct Move: Equatable, Sendable {
  package let player: OtherPlayer
  /// Nil is the player's usual place.
  package let path: FilePath?
  package let isDryRun: Bool

  package init(from player: OtherPlayer, at path: FilePath? = nil, isDryRun: Bool = false) {
    self.player = player
    self.path = path
    self.isDryRun = isDryRun
  }
}

package enum ScrobbleCommand: Equatable, Sendable {
  /// Without a token, the config's command gives it.
  case logIn(ListenService, token: Secret? = nil)
  case logOut
  case status
}

package enum StationCommand: Equatable, Sendable {
  /// Without a name, it takes the station's own when it first plays.
  case add(WebAddress, name: String?)
  case importFile(Location)
  case play(String)
  case rename(String, to: String)
  case remove(String)
  case removeSelected(Selection)
}

package enum SongCommand: Equatable, Sendable {
  case edit(Selection, TagEdits, write: Bool)
  /// Gives each song the tags that a rule works out for it.
  case retag(Selection, TagRule, write: Bool)
  /// Nil marks them all unless all are marked already.
  case favourite(Selection, Bool?)
  /// Nil takes the rating away.
  case rate(Selection, Stars?, write: Bool)
  case remove(Selection)
  case keepOffline(Selection, Bool?)
  case dropOfflineCopies
  /// Takes entries out of the history. Nil is all of them.
  case forgetListens(Set<EntryID>?)
}

package enum ReportCommand: Equatable, Sendable {
  package enum Subject: String, CaseIterable, Sendable {
    case songs, albums, artists, genres, composers, folders, playlists, sources, skipped
    case duplicates, stations, queue, history, chapters, devices
  }

  case list(Subject)
  case search(String, limit: Int)
  case similar(Selection, limit: Int)
  case playlist(String)
  case status(follow: Bool, format: String?)
  case lyrics(Selection)
  /// Without a time, a video that is playing gives its present frame.
  case snapshot(Selection, to: FilePath, at: Double?)
  /// What `SongCommand.retag` would change.
  case retagging(Selection, TagRule)
}

/// Commands that need neither the player nor an open library.
package enum ToolCommand: Equatable, Sendable {
  case help(String?)
  case version
  case doctor
  case config(check: Bool)
  case cache(clear: Bool)
  /// Nil takes the newest good backup.
  case restore(FilePath?)
  case startAfresh
  case generate(Document)

  package enum Document: String, CaseIterable, Sendable {
    case man, bash, zsh, fish, reference
  }
}
