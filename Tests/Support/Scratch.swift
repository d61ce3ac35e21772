import Foundation
import SegueCore
import SegueSystem

/// A temporary folder that is removed with its owner.
package final class Scratch: Sendable {
  package let path = FilePath(NSTemporaryDirectory()) / FilePath("segue-test-\(UUID().uuidString)")

  package init() throws { try FileSystem.makeFolders(path) }
  deinit { FileSystem.removeTree(path) }

  @discardableResult
  package func write(_ name: FilePath, _ bytes: [UInt8]) throws -> FilePath {
    try FileSystem.makeFolders((path / name).parent)
    try Data(bytes).write(to: URL(fileURLWithPath: (path / name).text))
    return path / name
  }
}
