/// What a playback command or an edit of the queue has done.
package enum PlaybackOutcome: Equatable, Sendable {
  /// There is nothing to say: the listener hears the result.
  case done

  case volume(Int)
  case muted(Bool)
  /// Nil is the system's default.
  case device(String?)
  case speed(Double)
  case bookSpeed(Double)
  case chapter(title: String)
  case equalizer(Equalizer)
  case gain(GainMode)
  case crossfade(seconds: Double)
  case shuffle(ShuffleMode)
  case autoplay(Bool)
  case repeatMode(RepeatMode)
  case sleeping(afterSeconds: Double)
  case sleepingAfterSong
  case sleepCancelled

  case playingSong(title: String)
  case playing(count: Int)
  case queued(count: Int)
  case queuedNext(count: Int)
  case playingAlbum(title: String, artist: String?)
  case mixed(count: Int, MixBasis, hasStarted: Bool)
  case removed(count: Int)
  case moved(count: Int)
  case cleared
}

extension PlaybackOutcome {
  /// The words for the listener, which are empty for `done`.
  package var text: String {
    switch self {
    case .done: ""
    case .volume(let percent): "Volume \(percent)%"
    case .muted(let isMuted): isMuted ? "Muted" : "Unmuted"
    case .device(let name): "Playing through \(name ?? "the default device")"
    case .speed(let speed): "Speed \(Wording.decimal(speed))×"
    case .bookSpeed(let speed): "Speed \(Wording.decimal(speed))× for this book"
    case .chapter(let title): title
    case .equalizer(let equalizer): "Equalizer: \(equalizer.text)"
    case .gain(let mode): "ReplayGain \(mode.rawValue)"
    case .crossfade(seconds: 0): "Crossfade off"
    case .crossfade(let seconds): "Crossfade \(Wording.decimal(seconds)) s"
    case .shuffle(.off): "Shuffle off"
    case .shuffle(.songs): "Shuffle on"
    case .shuffle(.albums): "Shuffling whole albums"
    case .autoplay(let isOn): isOn ? "Autoplay on" : "Autoplay off"
    case .repeatMode(let mode): "Repeat \(mode.rawValue)"
    case .sleeping(let seconds): "Pausing in \(Wording.span(seconds))"
    case .sleepingAfterSong: "Pausing after this song"
    case .sleepCancelled: "Sleep timer off"
    case .playingSong(let title): "Playing \(title)"
    case .playing(let count): "Playing \(Self.songs(count))"
    case .queued(let count): "Queued \(Self.songs(count))"
    case .queuedNext(let count): "Playing \(Self.songs(count)) next"
    case .playingAlbum(let title, let artist):
      "Playing \(title)" + (artist.map { " by \($0)" } ?? "")
    case .mixed(let count, let basis, let hasStarted):
      "\(hasStarted ? "Playing" : "Queued") a mix of \(Self.songs(count)), \(basis.text)"
    case .removed(let count): "Removed \(Self.songs(count)) from the queue"
    case .moved(let count): "Moved \(Self.songs(count)) in the queue"
    case .cleared: "Cleared the queue"
    }
  }

  private static func songs(_ count: Int) -> String {
    Wording.count(count, "song")
  }
}
