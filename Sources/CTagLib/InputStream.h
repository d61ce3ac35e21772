#pragma once

#include <taglib/tiostream.h>

#include <algorithm>
#include <cstdio>

#include "CTagLib.h"

/// Lets TagLib read the caller's bytes, and write nothing.
class InputStream : public TagLib::IOStream {
#if TAGLIB_MAJOR_VERSION >= 2
  using Offset = TagLib::offset_t;
  using Start = TagLib::offset_t;
  using Count = size_t;
#else
  using Offset = long;
  using Start = unsigned long;
  using Count = unsigned long;
#endif

 public:
  explicit InputStream(segue_tags_input input) : input(input) {}

  TagLib::ByteVector readBlock(Count wanted) override {
    const long count = std::min<Count>(wanted, std::max<Offset>(0, input.length - tell()));
    TagLib::ByteVector block(static_cast<unsigned int>(count), 0);
    long filled = 0;
    while (filled < static_cast<long>(block.size())) {
      const long added = input.read(input.context, block.data() + filled, block.size() - filled);
      if (added <= 0) break;
      filled += added;
    }
    return block.resize(filled);
  }

  void seek(Offset distance, Position from) override {
    const int whence = from == Beginning ? SEEK_SET : from == Current ? SEEK_CUR : SEEK_END;
    input.seek(input.context, distance, whence);
  }

  Offset tell() const override { return input.seek(input.context, 0, SEEK_CUR); }
  Offset length() override { return input.length; }
  TagLib::FileName name() const override { return ""; }
  bool isOpen() const override { return true; }
  bool readOnly() const override { return true; }

  void writeBlock(const TagLib::ByteVector &) override {}
  void insert(const TagLib::ByteVector &, Start, Count) override {}
  void removeBlock(Start, Count) override {}
  void truncate(Offset) override {}

 private:
  const segue_tags_input input;
};
