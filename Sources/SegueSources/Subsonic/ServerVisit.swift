import SegueCore
import SegueMedia
import SegueStore
import SegueSystem

/// What the parts of one scan of a server share.
struct ServerVisit {
  let client: SubsonicClient
  let source: Source
  let library: Library
  let tally: ScanTally
  let control: JobControl

  init(to login: Login, for source: Source, library: Library, tally: ScanTally, control: JobControl)
    throws
  {
    client = try SubsonicClient(login) { try control.advance() }
    self.source = source
    self.library = library
    self.tally = tally
    self.control = control
  }

  var server: Server { client.login.server }

  /// Makes a change, unless the source has been removed or moved meanwhile. `change` gives whether
  /// there was anything new.
  func write(_ change: (Database) throws -> Bool) throws {
    let isNew = try library.write(durable: false) { database in
      try database.sources.requireCurrent(source)
      return try change(database)
    }
    if isNew { tally.noteChange() }
  }
}
