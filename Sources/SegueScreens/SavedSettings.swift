import SegueCore

/// What the listener has chosen on the screen, which is kept from one start to the next.
struct SavedSettings: Sendable {
  /// What a setting is stored under.
  struct Name: Sendable {
    static let tab: Name = Name(text: "tab")
    static let section: Name = Name(text: "section")
    static let theme: Name = Name(text: "theme")
    static let wall: Name = Name(text: "wall")
    static let lyrics: Name = Name(text: "lyrics")
    static let spectrum: Name = Name(text: "spectrum")

    let text: String

    /// Nil for a list that cannot be sorted.
    static func order(of scope: ListQuery.Scope) -> Name? {
      switch scope {
      case .songs: Name(text: "sort.songs")
      case .albums: Name(text: "sort.albums")
      case .artists: Name(text: "sort.artists")
      case .genres: Name(text: "sort.genres")
      case .genre: Name(text: "sort.genre")
      case .artist, .artistNamed, .discography: Name(text: "sort.artist")
      case .album(let id): Name(text: "sort.album.\(id)")
      case .playlist(let id): Name(text: "sort.playlist.\(id)")
      case .playlists, .everything, .queue, .sources, .folder, .paths, .skipped: nil
      case .composers, .composer, .work, .duplicates, .folders, .songFolder, .history, .stations:
        nil
      }
    }
  }

  private var values: [String: String]

  init(_ values: [String: String]) {
    self.values = values
  }

  /// How a setting that is on or off is stored.
  static func value(isOn: Bool) -> String { isOn ? "on" : "off" }

  subscript(name: Name) -> String? {
    get { values[name.text] }
    set { values[name.text] = newValue }
  }

  /// Nil if it has never been set.
  func isOn(_ name: Name) -> Bool? {
    self[name].map { $0 == Self.value(isOn: true) }
  }

  /// A list in the order that was last chosen for it.
  func query(for scope: ListQuery.Scope) -> ListQuery {
    var query = ListQuery(scope)
    guard let name = Name.order(of: scope), let order = self[name] else { return query }
    do {
      try query.sort(by: order)
      return query
    } catch {
      // Another version of Segue saved an order that this one lacks.
      return ListQuery(scope)
    }
  }
}
