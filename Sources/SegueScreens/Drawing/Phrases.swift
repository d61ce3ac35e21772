/// The facts that are known, on one line with dots between them.
func dotted(_ facts: [String?]) -> String {
  facts.compactMap { $0 }.joined(separator: " · ")
}
