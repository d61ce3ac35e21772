import SegueAudio
import SegueCore
import SegueSystem

/// Something to play, and how. Describe it in a chain, then `activate()` it.
///
///     let player = Media("https://example.org/song.flac")
///       .cache(.stream)
///       .retries(3)
///       .name("A song")
///       .activate()
public struct Media: Sendable {
  /// What is kept on disk of a URL.
  public enum Cache: Sendable {
    /// Play while downloading, and keep what was fetched.
    case stream
    /// Fetch it whole, then play.
    case download
    /// Write nothing to disk.
    case off
  }

  private static let progressRange: ClosedRange<Double> = 0.01...86_400

  let location: Location
  var network: NetworkOptions = NetworkOptions()
  var cacheFolder: FilePath = Folders().streams
  var progressSeconds: Double = 0.5
  var role: String = "music"
  var name: String?
  var startsPlaying: Bool = true
  var controls: (host: String, info: MediaInfo)?

  /// A file's path, or an http, https or file URL.
  public init(_ pathOrURL: String) {
    location = Location(typed: pathOrURL, in: FileSystem.workingFolder)
  }

  /// The default is `.stream`, in the same folder as the Segue program uses.
  public func cache(_ mode: Cache, in folder: String? = nil) -> Media {
    changing { media in
      media.network.cache = CacheMode(mode)
      if let folder { media.cacheFolder = FilePath(folder).absolute(in: FileSystem.workingFolder) }
    }
  }

  /// How often a dropped connection is tried again, with growing delays. The default is 5.
  public func retries(_ count: Int) -> Media {
    changing { $0.network.retries = max(0, count) }
  }

  /// The seconds between `progress` events. The default is 0.5.
  public func progressInterval(_ seconds: Double) -> Media {
    let number = seconds.isNaN ? 0 : seconds
    return changing { $0.progressSeconds = number.clamped(to: Self.progressRange) }
  }

  /// The stream's role for the sound server, such as "music", "video" or "event".
  public func role(_ role: String) -> Media {
    changing { $0.role = role }
  }

  /// What the system's mixer calls the stream. The default is the file's name.
  public func name(_ name: String) -> Media {
    changing { $0.name = name }
  }

  /// Lets media keys, the desktop's controls and `playerctl` work the player. They call it `host`,
  /// which should be the name of your program, and show `info`.
  public func systemControls(as host: String, _ info: MediaInfo = MediaInfo()) -> Media {
    changing { $0.controls = (host, info) }
  }

  /// Makes `activate()` leave the player paused.
  public func paused() -> Media {
    changing { $0.startsPlaying = false }
  }

  /// Starts playing. The sound stops when the player is let go.
  public func activate() -> Player {
    Player(self)
  }

  var track: Track {
    let onlyEntry = EntryID(rawValue: 1)
    var track = Track(entry: onlyEntry, locations: [location], name: name ?? location.titleFromName)
    track.network = network
    return track
  }

  private func changing(_ change: (inout Media) -> Void) -> Media {
    var changed = self
    change(&changed)
    return changed
  }
}

extension CacheMode {
  fileprivate init(_ cache: Media.Cache) {
    switch cache {
    case .stream: self = .stream
    case .download: self = .download
    case .off: self = .off
    }
  }
}
