extension Dictionary {
  /// Gives every key the same value. A key may come more than once.
  package init(_ keys: [Key], allTo value: Value) {
    self.init(minimumCapacity: keys.count)
    for key in keys {
      self[key] = value
    }
  }
}
