import SegueCore
import SegueMedia
import SegueStore

/// Logs in to servers, and keeps their secrets for as long as they are sources.
struct ServerAccounts: Sendable {
  let library: Library
  let secrets: Secrets

  /// Nothing is stored unless the server lets the listener in. Without a secret, the config's
  /// command gives it.
  func add(_ named: Server, secret typed: Secret?) throws -> Source {
    let server: Server
    do {
      let secret = try typed ?? secrets.answerOfCommand(for: named, afresh: true)
      server = try SubsonicClient(Login(to: named, secret: .given(secret))).logIn()
    } catch {
      throw Failure(error).about("Cannot add \(named.address)")
    }
    return try library.write { database in
      let source = try database.servers.add(server)
      try secrets.store(typed, for: server.root)
      return source
    }
  }

  /// The change that points a server's source at another address, if the login works there.
  func move(_ source: Source, to address: FilePath, warn: (String) -> Void) throws -> (
    change: LibraryChange, root: FilePath
  ) {
    guard let old = try library.read({ try $0.servers.server(at: source.path) }) else {
      throw Failure("\(source.path) has no login. \"segue server add\" gives it one")
    }
    var server = old
    server.address = try Server(typed: address.text, user: old.user).address
    if let warning = server.warning {
      // The stored password would be sent before the listener could read this.
      guard old.warning != nil else { throw Failure("\(warning) \"segue server add\" allows it") }
      warn(warning)
    }
    do {
      try SubsonicClient(Login(to: server, secret: .given(secrets.secret(of: old)))).ping()
    } catch {
      throw Failure(error).about("Cannot move it to \(server.address)")
    }
    try secrets.store(secrets.stored(for: old.root), for: server.root)
    let newAddress = FilePath(server.address.redacted)
    return (.moveSource(from: old.root, to: server.root, realPath: newAddress), server.root)
  }

  /// Call it once no removal can be undone.
  func forgetRemovedOnes() throws {
    guard !library.isReadOnly else { return }
    try secrets.forgetServers(but: library.read { try $0.sources.all() }.map(\.path))
  }
}
