import SegueAudio
import SegueCore
import SegueMedia
import SegueScreens
import SegueServices
import SegueSystem

/// Carries out what the screen asks for. Only short reads of the library happen on the screen's
/// own thread.
struct ScreenEffects: Sendable {
  /// Waiting for completions keeps them ahead of the next key. A mount that hangs gets no longer.
  private static let secondsForCompletions: Double = 0.5

  let services: Services
  let inbox: ScreenInbox
  let resolver: PathResolver
  private let queueTimer: QueueTimer

  init(services: Services, inbox: ScreenInbox, resolver: PathResolver) {
    self.services = services
    self.inbox = inbox
    self.resolver = resolver
    queueTimer = QueueTimer(library: services.library)
  }

  /// Gives the answer if there is one at once. Others come through the inbox.
  func perform(_ effect: Effect) -> Event? {
    do {
      return try attempt(effect)
    } catch {
      return .warning(error)
    }
  }

  func run(_ command: Command) {
    services.submit(command) { result in
      switch result {
      case .success(let reply):
        inbox.post(.commandFinished(command, message: reply.message, isUndoable: reply.isUndoable))
        if case .outcome(.movedIn(let report)) = reply.content { inbox.post(.movedIn(report)) }
      case .failure(let failure):
        inbox.post(.commandFailed(command, failure))
      }
    }
  }

  /// The event that tells the screen of changes to the library.
  func event(for changes: ChangeSet) -> Event {
    do {
      return .libraryChanged(changes, isEmpty: try services.library.read { try $0.songs.isEmpty() })
    } catch {
      inbox.post(.warning(error))
      return .libraryChanged(changes, isEmpty: false)
    }
  }

  private func attempt(_ effect: Effect) throws -> Event? {
    switch effect {
    // Answered at once.
    case .fetchRows(let ids):
      return .rows(try rows(ids))
    case .fetchPlaylists(let songs):
      return .playlists(try services.library.read { try $0.playlists.all() }, toAdd: songs)
    case .findRows(let initial, let query):
      let rows = try services.library.read { try $0.lists.rows(withInitial: initial, in: query) }
      return .rowsFound(rows, initial)
    case .fetchOfflineUsage:
      let usage = try services.library.read { try $0.copies.usage() }
      return .offlineUsage(songs: usage.songs, bytes: usage.bytes)
    case .completePath(let typed):
      return try Thread.attempt(within: Self.secondsForCompletions) {
        .pathCompletions(try PathCompleter(resolver: resolver).completions(of: typed), for: typed)
      }

    // Answered later.
    case .run(let command):
      run(command)
    case .load(let query, let whole, let ticket):
      services.search.load(query, whole: whole) { inbox.post(.listing($0, for: ticket)) }
    case .fetchSongsToEdit(let selection, let form):
      answerLater {
        .songsToEdit(try services.finder.songs(knownIn: selection), selection, in: form)
      }
    case .fetchSummary(let id):
      answerLater { .summary(try services.library.read { try $0.sources.summary(of: id) }, of: id) }
    case .fetchQueueLength(let queue, let current):
      answerLater(or: .queueLength(QueueLength())) {
        .queueLength(try queueTimer.length(of: queue, at: current))
      }
    case .fetchVideoSize(let song):
      answerLater(or: .video(song: song.id, nil)) {
        .video(song: song.id, try VideoFeed.size(of: song.location))
      }
    case .fetchDevices:
      answerLater { .devices(try devices()) }
    case .fetchCover(let song):
      fetchCover(of: song)
    case .fetchLyrics(let song):
      fetchLyrics(of: song)
    case .fetchFileTags(let song):
      fetchFileTags(of: song)

    // Not answered.
    case .prepareSearch:
      services.search.prepare()
    case .remember(let name, let value):
      services.remember(name, value)
    case .session:
      // The session carries these out itself.
      break
    }
    return nil
  }

  private func rows(_ ids: [RowID]) throws -> [RowID: Row] {
    try services.library.read { database in
      var rows: [RowID: Row] = [:]
      for id in ids {
        rows[id] = try database.lists.row(id)
      }
      return rows
    }
  }

  private func devices() throws -> [Event.Device] {
    try PulseConnection.devices().map { Event.Device(name: $0.name, label: $0.label) }
  }

  private func fetchCover(of song: Song) {
    services.artwork.send("cover", after: 0) { artwork in
      do {
        let picture = try artwork.picture(of: song, size: .small)
        inbox.post(.cover(song: song.id, isFound: picture != nil, accent: picture?.accent))
      } catch {
        Log.write("Cannot read the cover of \(song.location): \(error)")
        inbox.post(.cover(song: song.id, isFound: false, accent: nil))
      }
    }
  }

  private func fetchLyrics(of song: Song) {
    services.artwork.send("lyrics", after: 0) { artwork in
      do {
        inbox.post(.lyrics(song: song.id, try artwork.lyrics(of: song)))
      } catch {
        inbox.post(.message("No lyrics. \(error)", isError: true))
      }
    }
  }

  private func fetchFileTags(of song: Song) {
    services.artwork.send("tags", after: 0) { artwork in
      let tags = Result { try artwork.fileTags(of: song) }
      inbox.post(.fileTags(song: song.id, tags.mapError(Failure.init)))
    }
  }

  /// With a `standIn`, a failure goes only to the log.
  private func answerLater(
    or standIn: Event? = nil, _ answer: @escaping @Sendable () throws -> Event
  ) {
    Thread.detach("answer") {
      do {
        inbox.post(try answer())
      } catch {
        if standIn != nil { Log.write("The screen goes without an answer: \(error)") }
        inbox.post(standIn ?? .warning(error))
      }
    }
  }
}
