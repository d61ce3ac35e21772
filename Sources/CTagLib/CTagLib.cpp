#include "CTagLib.h"

#include <taglib/aifffile.h>
#include <taglib/apefile.h>
#include <taglib/apetag.h>
#include <taglib/asffile.h>
#include <taglib/attachedpictureframe.h>
#include <taglib/chapterframe.h>
#include <taglib/commentsframe.h>
#include <taglib/flacfile.h>
#include <taglib/id3v1genres.h>
#include <taglib/id3v1tag.h>
#include <taglib/id3v2tag.h>
#include <taglib/infotag.h>
#include <taglib/mp4file.h>
#include <taglib/mpcfile.h>
#include <taglib/mpegfile.h>
#include <taglib/oggflacfile.h>
#include <taglib/opusfile.h>
#include <taglib/popularimeterframe.h>
#include <taglib/speexfile.h>
#include <taglib/synchronizedlyricsframe.h>
#include <taglib/textidentificationframe.h>
#include <taglib/tpropertymap.h>
#include <taglib/vorbisfile.h>
#include <taglib/wavfile.h>
#include <taglib/wavpackfile.h>
#include <taglib/xiphcomment.h>

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <memory>
#include <vector>

#include "InputStream.h"

using namespace TagLib;

struct segue_tags {
  /// Declared before the file, which reads from it until it is destroyed.
  std::unique_ptr<InputStream> stream;
  std::unique_ptr<File> file;
  const char *codec = nullptr;
  ByteVector picture;
};

// MARK: - Opening

namespace {

/// RIFF INFO text names no encoding, so its bytes are passed on as they are, for the caller to work
/// out.
struct RawInfoText : RIFF::Info::StringHandler {
  String parse(const ByteVector &data) const override { return String(data, String::Latin1); }
};

template <typename Kind> File *open_plain(IOStream *stream) { return new Kind(stream); }

template <typename Kind> File *open_with_id3(IOStream *stream) {
#if TAGLIB_MAJOR_VERSION >= 2
  return new Kind(stream);
#else
  return new Kind(stream, ID3v2::FrameFactory::instance());
#endif
}

struct Format {
  const char *container;
  const char *codec;
  File *(*open)(IOStream *);
};

const Format formats[] = {
    {"mp3", "MP3", open_with_id3<MPEG::File>},
    {"flac", "FLAC", open_with_id3<FLAC::File>},
    {"vorbis", "Vorbis", open_plain<Ogg::Vorbis::File>},
    {"opus", "Opus", open_plain<Ogg::Opus::File>},
    {"oggFlac", "FLAC", open_plain<Ogg::FLAC::File>},
    {"speex", "Speex", open_plain<Ogg::Speex::File>},
    {"mp4", "AAC", open_plain<MP4::File>},
    {"wav", "WAV", open_plain<RIFF::WAV::File>},
    {"aiff", "AIFF", open_plain<RIFF::AIFF::File>},
    {"ape", "APE", open_plain<APE::File>},
    {"wavpack", "WavPack", open_plain<WavPack::File>},
    {"musepack", "Musepack", open_plain<MPC::File>},
    {"asf", "WMA", open_plain<ASF::File>},
};

const Format *format_of(const char *container) {
  for (const Format &format : formats) {
    if (strcmp(format.container, container) == 0) return &format;
  }
  return nullptr;
}

/// The tags that a file could have, most trusted first, with null for some that it lacks.
std::vector<Tag *> possible_layers(File *file) {
  if (auto mpeg = dynamic_cast<MPEG::File *>(file)) {
    Tag *version1 = mpeg->hasID3v1Tag() ? mpeg->ID3v1Tag() : nullptr;
    return {mpeg->ID3v2Tag(), mpeg->APETag(), version1};
  }
  if (auto flac = dynamic_cast<FLAC::File *>(file)) {
    return {flac->xiphComment(), flac->ID3v2Tag(), flac->ID3v1Tag()};
  }
  if (auto wav = dynamic_cast<RIFF::WAV::File *>(file)) {
    Tag *info = wav->hasInfoTag() ? wav->InfoTag() : nullptr;
    return {wav->ID3v2Tag(), info};
  }
  if (auto ape = dynamic_cast<APE::File *>(file)) {
    return {ape->APETag(), ape->ID3v1Tag()};
  }
  if (auto wavpack = dynamic_cast<WavPack::File *>(file)) {
    return {wavpack->APETag(), wavpack->ID3v1Tag()};
  }
  if (auto musepack = dynamic_cast<MPC::File *>(file)) {
    return {musepack->APETag(), musepack->ID3v1Tag()};
  }
  return {file->tag()};
}

/// The file's tags, most trusted first.
std::vector<Tag *> layers(File *file) {
  std::vector<Tag *> tags = possible_layers(file);
  tags.erase(std::remove(tags.begin(), tags.end(), nullptr), tags.end());
  return tags;
}

}  // namespace

segue_tags *segue_tags_open(segue_tags_input input, const char *container) {
  static RawInfoText raw_text;
  RIFF::Info::Tag::setStringHandler(&raw_text);
  const Format *format = format_of(container);
  if (!format) return nullptr;
  try {
    auto tags = std::make_unique<segue_tags>();
    tags->stream = std::make_unique<InputStream>(input);
    tags->file.reset(format->open(tags->stream.get()));
    tags->codec = format->codec;
    if (!tags->file->isValid() || !tags->file->audioProperties()) return nullptr;
    return tags.release();
  } catch (...) {
    // A size in a damaged file can make TagLib ask for more memory than there is.
    return nullptr;
  }
}

void segue_tags_close(segue_tags *tags) { delete tags; }

segue_tags_audio segue_tags_properties(segue_tags *tags) {
  AudioProperties *stated = tags->file->audioProperties();
  auto mp4 = dynamic_cast<MP4::Properties *>(stated);
  bool is_alac = mp4 && mp4->codec() == MP4::Properties::ALAC;
  segue_tags_audio audio;
  audio.milliseconds = stated->lengthInMilliseconds();
  audio.bit_rate = stated->bitrate();
  audio.sample_rate = stated->sampleRate();
  audio.channels = stated->channels();
  audio.codec = is_alac ? "ALAC" : tags->codec;
  return audio;
}

// MARK: - Text

namespace {

/// Before TagLib 2, `properties` is not virtual.
PropertyMap properties_of(Tag *tag) {
  if (auto id3 = dynamic_cast<ID3v2::Tag *>(tag)) return id3->properties();
  if (auto xiph = dynamic_cast<Ogg::XiphComment *>(tag)) return xiph->properties();
  if (auto mp4 = dynamic_cast<MP4::Tag *>(tag)) return mp4->properties();
  if (auto ape = dynamic_cast<APE::Tag *>(tag)) return ape->properties();
  if (auto asf = dynamic_cast<ASF::Tag *>(tag)) return asf->properties();
  return tag->properties();
}

bool claims_latin1(Tag *tag, const String &value) {
  auto id3 = dynamic_cast<ID3v2::Tag *>(tag);
  if (!id3) return dynamic_cast<ID3v1::Tag *>(tag) || dynamic_cast<RIFF::Info::Tag *>(tag);
  for (auto frame : id3->frameList()) {
    auto comment = dynamic_cast<ID3v2::CommentsFrame *>(frame);
    if (comment && comment->text() == value) return comment->textEncoding() == String::Latin1;
    auto text = dynamic_cast<ID3v2::TextIdentificationFrame *>(frame);
    if (text && text->fieldList().contains(value)) return text->textEncoding() == String::Latin1;
  }
  return false;
}

/// Hands the values of one tag to the caller.
struct Reporter {
  segue_tags_visitor visitor;
  void *context;
  int layer;

  void report(const String &name, const String &value, bool is_latin1 = false) const {
    const bool as_utf8 = true;
    visitor(context, layer, name.to8Bit(as_utf8).c_str(), value.to8Bit(as_utf8).c_str(), is_latin1);
  }
};

// What TagLib has no name for is reported under the file's own, by the functions below.

/// Taggers spell the free-form names of MP4 in either case, and TagLib maps only those that it
/// knows.
void report_unmapped(MP4::Tag *tag, const StringList &names, const Reporter &reporter) {
  for (const String &name : names) {
    const bool is_free_form = name.startsWith("----");
    const String own_name = is_free_form ? name.substr(name.rfind(":") + 1) : "MP4:" + name;
    for (const String &value : tag->item(name).toStringList()) reporter.report(own_name, value);
  }
}

void report_unmapped(ASF::Tag *tag, const StringList &names, const Reporter &reporter) {
  for (const String &name : names) {
    if (!name.startsWith("WM/")) continue;
    for (const ASF::Attribute &attribute : tag->attribute(name)) {
      if (attribute.type() == ASF::Attribute::UnicodeType) {
        reporter.report(name, attribute.toString());
      } else if (attribute.type() == ASF::Attribute::BoolType) {
        reporter.report(name, attribute.toBool() ? "1" : "0");
      } else if (attribute.type() == ASF::Attribute::DWordType) {
        reporter.report(name, String::number(attribute.toUInt()));
      }
    }
  }
}

void report_unmapped(RIFF::Info::Tag *tag, const Reporter &reporter) {
  const StringList mapped = String("INAM IART IPRD ICMT IGNR ICRD IPRT").split();
  for (const auto &[id, value] : tag->fieldListMap()) {
    if (!mapped.contains(id)) reporter.report("INFO:" + String(id), value, /* is_latin1 */ true);
  }
}

/// The lyrics as an LRC file would have them.
String timed_text(const ID3v2::SynchronizedLyricsFrame &frame) {
  const bool has_times =
      frame.timestampFormat() == ID3v2::SynchronizedLyricsFrame::AbsoluteMilliseconds;
  const auto pieces = frame.synchedText();
  const auto starts_line = [](const auto &piece) { return piece.text.startsWith("\n"); };
  // For karaoke each piece is a syllable, and those that start a line say so.
  const bool is_by_syllable = std::any_of(pieces.begin(), pieces.end(), starts_line);
  String lyrics;
  for (const auto &piece : pieces) {
    if (!is_by_syllable || starts_line(piece) || lyrics.isEmpty()) {
      char time[32];
      snprintf(time, sizeof time, "\n[%u:%02u.%03u]", piece.time / 60000, piece.time / 1000 % 60,
               piece.time % 1000);
      lyrics += has_times ? time : "\n";
    }
    lyrics += piece.text.substr(starts_line(piece) ? 1 : 0);
  }
  return lyrics;
}

void report_unmapped(ID3v2::Tag *tag, const StringList &ids, const Reporter &reporter) {
  for (ID3v2::Frame *frame : tag->frameList()) {
    const String name = "ID3:" + String(frame->frameID());
    if (auto rating = dynamic_cast<ID3v2::PopularimeterFrame *>(frame)) {
      reporter.report(name, String::number(rating->rating()));
    } else if (auto lyrics = dynamic_cast<ID3v2::SynchronizedLyricsFrame *>(frame)) {
      reporter.report("SYNCEDLYRICS", timed_text(*lyrics));
    } else if (auto chapter = dynamic_cast<ID3v2::ChapterFrame *>(frame)) {
      reporter.report("CHAPTER", String::number(chapter->startTime()) + " ms");
    } else if (auto text = dynamic_cast<ID3v2::TextIdentificationFrame *>(frame)) {
      if (!ids.contains(frame->frameID())) continue;
      const bool is_latin1 = text->textEncoding() == String::Latin1;
      for (const String &value : text->fieldList()) reporter.report(name, value, is_latin1);
    }
  }
}

/// Takes out of the tag, as it is in memory, the frames that TagLib would give a wrong name.
void report_misnamed(ID3v2::Tag *tag, const Reporter &reporter) {
  // Recording dates are free text and not the song's date, and a grouping need not be a work.
  for (const char *id : {"TRDA", "TIT1"}) {
    for (ID3v2::Frame *frame : tag->frameList(id)) {
      const String value = frame->toString();
      reporter.report(String("ID3:") + id, value, claims_latin1(tag, value));
    }
    tag->removeFrames(id);
  }
}

void report_all(Tag *tag, const Reporter &reporter) {
  auto id3 = dynamic_cast<ID3v2::Tag *>(tag);
  if (id3) report_misnamed(id3, reporter);
  const PropertyMap properties = properties_of(tag);
  for (const auto &[name, values] : properties) {
    for (const String &value : values) reporter.report(name, value, claims_latin1(tag, value));
  }
  if (id3) {
    report_unmapped(id3, properties.unsupportedData(), reporter);
  } else if (auto mp4 = dynamic_cast<MP4::Tag *>(tag)) {
    report_unmapped(mp4, properties.unsupportedData(), reporter);
  } else if (auto asf = dynamic_cast<ASF::Tag *>(tag)) {
    report_unmapped(asf, properties.unsupportedData(), reporter);
  } else if (auto info = dynamic_cast<RIFF::Info::Tag *>(tag)) {
    report_unmapped(info, reporter);
  }
}

}  // namespace

void segue_tags_visit(segue_tags *tags, segue_tags_visitor visitor, void *context) {
  Reporter reporter = {visitor, context, /* layer */ 0};
  for (Tag *tag : layers(tags->file.get())) {
    report_all(tag, reporter);
    reporter.layer++;
  }
}

void segue_tags_genre(int number, char *name) {
  snprintf(name, SEGUE_TAGS_GENRE_SIZE, "%s", ID3v1::genre(number).toCString(/* unicode */ true));
}

// MARK: - Pictures

namespace {

/// Keeps the first front cover that it is offered, or else the first picture.
struct CoverChoice {
  ByteVector picture;
  bool has_front = false;

  void offer(const ByteVector &data, bool is_front) {
    if (has_front || data.isEmpty()) return;
    if (!is_front && !picture.isEmpty()) return;
    picture = data;
    has_front = is_front;
  }

  void offer_all(const List<FLAC::Picture *> &pictures) {
    for (auto each : pictures) offer(each->data(), each->type() == FLAC::Picture::FrontCover);
  }

  void offer_all(Tag *tag) {
    if (auto xiph = dynamic_cast<Ogg::XiphComment *>(tag)) {
      offer_all(xiph->pictureList());
    } else if (auto id3 = dynamic_cast<ID3v2::Tag *>(tag)) {
      using PictureFrame = ID3v2::AttachedPictureFrame;
      for (auto frame : id3->frameList("APIC")) {
        auto attached = dynamic_cast<PictureFrame *>(frame);
        if (attached) offer(attached->picture(), attached->type() == PictureFrame::FrontCover);
      }
    } else if (auto mp4 = dynamic_cast<MP4::Tag *>(tag)) {
      for (const auto &cover : mp4->item("covr").toCoverArtList()) {
        offer(cover.data(), /* is_front */ true);
      }
    } else if (auto ape = dynamic_cast<APE::Tag *>(tag)) {
      // The picture follows its file's name and a zero.
      ByteVector named = ape->itemListMap()["COVER ART (FRONT)"].binaryData();
      offer(named.mid(named.find('\0') + 1), /* is_front */ true);
    }
  }
};

}  // namespace

const void *segue_tags_picture(segue_tags *tags, size_t *size) {
  CoverChoice choice;
  File *file = tags->file.get();
  if (auto flac = dynamic_cast<FLAC::File *>(file)) choice.offer_all(flac->pictureList());
  for (Tag *tag : layers(file)) choice.offer_all(tag);
  tags->picture = choice.picture;
  *size = tags->picture.size();
  return tags->picture.data();
}
