/// One value in a file's tags, known to Segue or not, to be shown.
package struct FileTag: Hashable, Sendable {
  package let name: String
  package let value: String

  package init(name: String, value: String) {
    self.name = name
    self.value = value
  }
}
