import SegueCore

extension Menu {
  /// How many of a song's artists the action menu leads to.
  private static let mostArtistLinks: Int = 3

  /// All that can be done with a page's marked or selected rows, and then `more`.
  static func actions(
    for page: ListPage, and more: [Item], with surroundings: Surroundings
  ) -> Menu {
    let keys = surroundings.keys
    let selected = page.selectedRow(from: surroundings.rows)
    var items: [Item] = []
    if page.selectedID != nil, page.scope == .stations {
      items += itemsForStations(keys)
    } else if page.selectedID != nil {
      items += itemsForAnyRow(keys)
      items += selected.map { Self.items(for: $0, on: page, keys) } ?? []
    }
    let title: String
    if page.marks.isEmpty {
      title = selected?.name ?? "Actions"
    } else {
      title = "\(Wording.number(page.targets.count)) marked"
    }
    return Menu(title, items: items + more)
  }

  /// The orders that a list can be put in. Choosing the present one reverses it.
  static func orders(for query: ListQuery, offeringOwnOrder: Bool) -> Menu {
    var items: [Item] = []
    if offeringOwnOrder {
      items.append(Item("Its own order", .perform(.screen(.sort, argument: "none"))))
    }
    for order in SortOrder.suiting(query.scope) {
      let isCurrent = order == query.order
      let reverses = isCurrent && !query.isReversed
      let command = Command.screen(.sort, argument: order.rawValue + (reverses ? " reversed" : ""))
      items.append(Item(order.label, .perform(command), hint: isCurrent ? "again reverses" : ""))
    }
    return Menu("Sort by", items: items, selecting: query.order?.label)
  }

  static func asking(toRemove name: String, by removal: Request) -> Menu {
    let items = [
      Item("Remove from the library; the files stay", removal, hint: "y"),
      Item("Keep", .clearMessage, hint: "n"),
    ]
    return Menu("Remove \(name)?", items: items)
  }

  private static func itemsForAnyRow(_ keys: KeyBindings) -> [Item] {
    [
      keys.item("Play now", .playAll),
      keys.item("Play next", .playNext),
      keys.item("Add to the queue", .append),
      keys.item("Mix more like this", .mixFrom),
      keys.item("Mix from the playing song to this", .mixTo),
      keys.item("Add to a playlist…", .addToPlaylist),
      keys.item("Keep offline, or drop the copies", .keepOffline),
      keys.item("Details", .details),
    ]
  }

  private static func itemsForStations(_ keys: KeyBindings) -> [Item] {
    [
      keys.item("Play now", .playAll),
      keys.item("Add to the queue", .append),
      keys.item("Add to a playlist…", .addToPlaylist),
      keys.item("Favourite, or no longer", .star),
      keys.item("Rename…", .editTags),
      keys.item("Remove the station", .delete),
    ]
  }

  private static func items(for row: Row, on page: ListPage, _ keys: KeyBindings) -> [Item] {
    switch row {
    case .playlist(let playlist):
      [
        keys.item("Rename…", .editTags),
        Item("Duplicate", .perform(.playlist(.duplicate(.id(playlist.id), as: nil)))),
        keys.item("Export…", .save),
        keys.item("Delete", .delete),
      ]
    case .source(let source) where source.kind == .server:
      [
        keys.item("Sync", .rescan),
        Item("Fetch its whole list again", .perform(.source(.rescan(source.path, inFull: true)))),
        keys.item("Point at a new address…", .editTags),
        keys.item("Remove the source", .delete),
      ]
    case .source:
      [
        keys.item("Rescan", .rescan),
        keys.item("Import all of it", .importMarked),
        keys.item("Point at a new place…", .editTags),
        keys.item("Remove the source", .delete),
      ]
    case .item: [keys.item("Import", .importMarked)]
    case .song(let song): itemsForSongs(on: page, links: links(from: song), keys)
    case .album, .artist, .genre, .composer, .work, .folder:
      itemsForSongs(on: page, links: [], keys)
    case .heading: []
    }
  }

  private static func itemsForSongs(
    on page: ListPage, links: [Item], _ keys: KeyBindings
  ) -> [Item] {
    let isEntry = page.selectedID?.kind == .entry
    let listName = page.scope == .history ? "the history" : "the queue"
    let holder = isEntry ? page.playlist?.name ?? listName : "the library"
    let edits = [
      keys.item("Favourite, or no longer", .star),
      keys.item("Rate…", .stars),
      keys.item("Edit tags…", .editTags),
      keys.item("Number in order…", .numberTracks),
      keys.item("Take tags from file names…", .tagsFromNames),
    ]
    return edits + links + [keys.item("Remove from \(holder)", .delete)]
  }

  /// The ways from a song to its album and its artists.
  private static func links(from song: Song) -> [Item] {
    var links: [Item] = []
    if let album = song.albumID {
      let title = song.tags.album ?? ""
      links.append(Item("Go to the album", .showInLibrary(.album(album), title: title)))
    }
    for artist in song.tags.names(in: .artist).flatMap(Names.credits).prefix(mostArtistLinks) {
      links.append(Item("Go to \(artist)", .showInLibrary(.artistNamed(artist), title: artist)))
    }
    return links
  }
}

extension SortOrder {
  fileprivate var label: String {
    switch self {
    case .added: "Date added"
    case .played: "Last played"
    case .title, .artist, .album, .year, .length, .plays, .rating: rawValue.capitalized
    }
  }

  fileprivate static func suiting(_ scope: ListQuery.Scope) -> [SortOrder] {
    if scope == .artists { return [.title, .added, .length, .plays, .played] }
    if scope == .genres { return [.title, .length] }
    if scope == .albums { return allCases.filter { $0 != .album } }
    return allCases
  }
}
