import SegueCore

/// What the help, the man page and the reference page share. All else in them comes from the
/// command table and the keymap.
enum Manual {
  /// The commands under one heading.
  struct Section {
    let heading: String
    let specs: [CommandSpec]
  }

  static let tagline: String = "a terminal music player for the music you own"

  /// What `segue` does without a command.
  static let opening: String =
    "Open the player, or attach to the running one, and play what is named"

  static let conventions: String = """
    SONGS are files, folders, cue sheets, playlists and URLs, or --search QUERY, or --id N.
    Options go anywhere before --. With --json, any command prints one JSON value.
    The exit status is 0, 1 for a failure, or 2 for a wrong call.
    """

  static func sections(of specs: [CommandSpec]) -> [Section] {
    CommandSpec.Group.allCases.compactMap { group in
      let members = specs.filter { $0.group == group }
      return members.isEmpty ? nil : Section(heading: group.rawValue, specs: members)
    }
  }
}
