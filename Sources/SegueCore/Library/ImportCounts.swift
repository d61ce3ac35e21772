/// What a scan did.
package struct ImportCounts: Equatable, Sendable {
  package var added: Int = 0
  package var updated: Int = 0
  package var unchanged: Int = 0
  package var missing: Int = 0
  package var skipped: Int = 0

  package init() {}

  package static func += (total: inout ImportCounts, more: ImportCounts) {
    total.added += more.added
    total.updated += more.updated
    total.unchanged += more.unchanged
    total.missing += more.missing
    total.skipped += more.skipped
  }

  package var summary: String {
    let others: KeyValuePairs<String, Int> = [
      "updated": updated, "unchanged": unchanged, "missing": missing, "skipped": skipped,
    ]
    var text = "Added \(Wording.count(added, "song"))"
    for (word, count) in others where count > 0 {
      text += ", \(Wording.number(count)) \(word)"
    }
    return text
  }
}

extension ImportCounts: JSONConvertible {
  package var json: JSON {
    JSON([
      "added": added,
      "updated": updated,
      "unchanged": unchanged,
      "missing": missing,
      "skipped": skipped,
    ])
  }
}
