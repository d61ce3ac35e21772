import SegueCore
import SegueSystem

/// A file that holds one secret, and that only the listener can read.
struct SecretFile {
  let path: FilePath

  func read() throws -> Secret? {
    try FileSystem.contentsIfPresent(of: path, limit: Limits.configBytes)
      .map { try Secret(String(decoding: $0, as: UTF8.self)) }
  }

  /// Nil removes the file.
  func write(_ secret: Secret?) throws {
    guard let secret else { return FileSystem.remove(path) }
    try FileSystem.makePrivateFolder(path.parent)
    try FileSystem.replace(path, isPrivate: true) { draft, _ in
      try draft.write(Array(secret.text.utf8))
    }
  }
}

extension Secret {
  /// Asks a command of the listener's.
  init(printedBy command: String, for address: WebAddress, user: String? = nil) throws {
    let variables = ["SEGUE_SERVER": address.redacted, "SEGUE_USER": user ?? ""]
    let output = try ShellCommand(command, variables: variables)
      .output(upTo: Limits.secretBytes + 1, within: Limits.secretCommandSeconds)
    try self.init(String(decoding: output, as: UTF8.self))
  }
}
