import SegueCore

/// New values for some of one song's fields. The others are left alone, so that taking an edit
/// back keeps what has changed in them since.
package struct TagPatch: Equatable, Sendable {
  package struct FieldPatch: Equatable, Sendable {
    var field: Field
    var values: [String]
    /// What is laid over the file's tag whenever it is read. Nil lets the file speak.
    var edit: String?
    var isGuessed: Bool = false
  }

  package var song: SongID
  var fields: [FieldPatch]

  /// `isInFile` says that the file will hold these values, so nothing needs to be laid over it.
  package init(song: SongID, edits: TagEdits, isInFile: Bool = false) {
    self.song = song
    fields = []
    let edited = Tags().applying(edits)
    for (field, text) in edits {
      fields.append(
        FieldPatch(field: field, values: edited.values(of: field), edit: isInFile ? nil : text))
      fields += field.dependents.map { FieldPatch(field: $0, values: [], edit: nil) }
    }
  }

  /// The same patch, for some of its fields only.
  package func keeping(where isKept: (Field) -> Bool) -> TagPatch {
    TagPatch(song: song, fields: fields.filter { isKept($0.field) })
  }

  init(song: SongID, fields: [FieldPatch]) {
    self.song = song
    self.fields = fields
  }
}
