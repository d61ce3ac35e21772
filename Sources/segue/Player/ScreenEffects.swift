import SegueAudio
import SegueCore
import SegueMedia
import SegueScreens
import SegueServices
import SegueSystem
import SegueTerminal

/// What other threads have for the screen's.
final class ScreenInbox: Sendable {
  struct Mail {
    var events: [Event] = []
    var hasLibraryChanged: Bool = false
    var ending: ScreenSession.Ending?
  }

  let doorbell: Doorbell = Doorbell()
  /// Rings for the ending alone.
  let endBell: Doorbell = Doorbell()
  let cover: Monitor<FilePath?> = Monitor(nil)
  let picture: Monitor<RenderedPicture?> = Monitor(nil)
  private let mail: Monitor<Mail> = Monitor(Mail())

  var isEnded: Bool { mail.withLock { $0.ending != nil } }

  func post(_ event: Event) {
    deliver { mail in
      // While the screen is suspended or stuck, only the latest of these matters.
      if mail.events.count > 200 { mail.events.removeAll(where: \.isPassing) }
      mail.events.append(event)
    }
  }

  func pass(_ notice: Notice) {
    switch notice {
    case .playerChanged: doorbell.ring()
    case .libraryChanged(.plays): post(.playCounted)
    case .libraryChanged: deliver { $0.hasLibraryChanged = true }
    case .progress(let work): post(.progress(work))
    case .message(let text, let isError): post(.message(text, isError: isError))
    }
  }

  func end(_ ending: ScreenSession.Ending) {
    deliver { $0.ending = $0.ending ?? ending }
    endBell.ring()
  }

  func take() -> Mail {
    doorbell.reset()
    return mail.withLock { mail in
      defer { mail = Mail(ending: mail.ending) }
      return mail
    }
  }

  private func deliver(_ change: (inout Mail) -> Void) {
    mail.withLock(change)
    doorbell.ring()
  }
}

extension Event {
  fileprivate var isPassing: Bool {
    switch self {
    case .progress, .message, .playCounted: true
    default: false
    }
  }
}

/// Carries out what the screen asks for. Only short reads of the library happen on the screen's own thread.
struct ScreenEffects: Sendable {
  let services: Services
  let inbox: ScreenInbox
  let place: Arguments.Place

  /// Gives the answer if there is one at once. Others come through the inbox.
  @discardableResult
  func perform(_ effect: Effect) -> Event? {
    do { return try attempt(effect) } catch {
      return .message(Failure(error).message, isError: true)
    }
  }

  func render(_ place: CellGrid.PicturePlace, style: PictureStyle) {
    services.artwork.thread.schedule("render", after: 0) {
      guard let file = inbox.cover.current,
        let picture = try? Picture(
          decoding: FileSystem.contents(of: file, limit: Limits.pictureBytes))
      else { return }
      let rendered = RenderedPicture(picture, at: place, style: style)
      inbox.picture.withLock { $0 = rendered }
      inbox.doorbell.ring()
    }
  }

  private func attempt(_ effect: Effect) throws -> Event? {
    let library = services.library
    switch effect {
    case .run(let command):
      services.submit(command) { result in
        switch result {
        case .success(let reply):
          inbox.post(
            .finished(message: reply.message, isUndoable: reply.isUndoable, isError: false))
        case .failure(let failure):
          inbox.post(.finished(message: failure.message, isUndoable: false, isError: true))
        }
      }
    case .load(let query, let whole, let generation):
      services.search.load(query, whole: whole) { inbox.post(.listing($0, generation: generation)) }
    case .prepareSearch: services.search.prepare()
    case .fetchRows(let ids):
      return .rows(
        try library.read { database in
          Dictionary(uniqueKeysWithValues: try ids.map { ($0, try database.lists.row($0)) })
        })
    case .fetchPlaylists(let songs):
      return .playlists(try library.read { try $0.playlists.all() }, toAdd: songs)
    case .fetchOfflineUsage:
      let usage = try library.read { try $0.copies.usage() }
      return .offlineUsage(songs: usage.songs, bytes: usage.bytes)
    case .fetchSongsToEdit(let selection):
      answerLater { .songsToEdit(try services.songs(in: selection), selection) }
    case .fetchDevices:
      answerLater {
        .devices(try PulseConnection.devices().map { Event.Choice(name: $0.name, label: $0.label) })
      }
    case .completePath(let typed):
      // Waiting a moment keeps the answer ahead of the next key, unless the folder is on a mount that hangs.
      return try Thread.attempt(within: 0.5) {
        .pathCompletions(completions(of: typed), for: typed)
      }
    case .fetchCover(let song):
      services.artwork.send("cover", after: 0) { artwork in
        let file = artwork.cover(of: song)
        inbox.cover.withLock { $0 = file }
        inbox.post(.cover(song: song.id, isFound: file != nil))
      }
    case .fetchLyrics(let song):
      services.artwork.send("lyrics", after: 0) { artwork in
        do { inbox.post(.lyrics(song: song.id, try artwork.lyrics(of: song))) } catch {
          inbox.post(.message("No lyrics. \(error)", isError: true))
        }
      }
    case .remember(let name, let value): services.remember(name, value)
    case .redraw, .suspend, .detach, .quit: break
    }
    return nil
  }

  private func answerLater(_ answer: @escaping @Sendable () throws -> Event) {
    Thread.detach("answer") {
      do { inbox.post(try answer()) } catch {
        inbox.post(.message(Failure(error).message, isError: true))
      }
    }
  }

  private func completions(of typed: String) -> [String] {
    if typed == "~" { return ["~/"] }
    let stem = typed.lastIndex(of: "/").map { String(typed[...$0]) } ?? ""
    let (folder, start) = (
      place.resolve(FilePath(stem.isEmpty ? "." : stem)), typed.dropFirst(stem.count)
    )
    let names = ((try? FileSystem.children(of: folder)) ?? []).filter {
      !$0.name.isHidden || start.hasPrefix(".")
    }
    let exact = names.filter { $0.name.text.hasPrefix(start) }
    return
      (exact.isEmpty
      ? names.filter { $0.name.text.lowercased().hasPrefix(start.lowercased()) } : exact).map {
        stem + $0.name.text
          + ($0.kind == .folder || ($0.kind == .link && FileSystem.isFolder(folder / $0.name))
            ? "/" : "")
      }
  }
}
