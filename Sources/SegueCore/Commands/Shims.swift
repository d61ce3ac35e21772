extension [Location] {
  // SHIM: use the locations
  package var asPaths: [FilePath] { map { FilePath(bytes: $0.bytes) } }
}
