#include "CTagLib.h"

#include <taglib/aifffile.h>
#include <taglib/apefile.h>
#include <taglib/apetag.h>
#include <taglib/asffile.h>
#include <taglib/attachedpictureframe.h>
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
#include <taglib/speexfile.h>
#include <taglib/textidentificationframe.h>
#include <taglib/tfilestream.h>
#include <taglib/tpropertymap.h>
#include <taglib/vorbisfile.h>
#include <taglib/wavfile.h>
#include <taglib/wavpackfile.h>
#include <taglib/xiphcomment.h>

#include <cstdio>
#include <memory>
#include <string>
#include <vector>

using namespace TagLib;

struct segue_tags {
  std::unique_ptr<FileStream> stream;
  std::unique_ptr<File> file;
  const char *codec = nullptr;
  ByteVector picture;
};

namespace {

/// RIFF INFO text names no encoding, so its bytes are passed on as they are, for the caller to work out.
struct RawInfoText : RIFF::Info::StringHandler {
  String parse(const ByteVector &data) const override { return String(data, String::Latin1); }
};

template <typename Kind> Kind *as(segue_tags *tags) { return dynamic_cast<Kind *>(tags->file.get()); }

template <typename Kind> File *open_with_id3(IOStream *stream) {
#if TAGLIB_MAJOR_VERSION >= 2
  return new Kind(stream);
#else
  return new Kind(stream, ID3v2::FrameFactory::instance());
#endif
}

template <typename Kind> File *open(IOStream *stream) { return new Kind(stream); }

const struct {
  const char *container, *codec;
  File *(*open)(IOStream *);
} kinds[] = {
    {"mp3", "MP3", open_with_id3<MPEG::File>},    {"flac", "FLAC", open_with_id3<FLAC::File>},
    {"vorbis", "Vorbis", open<Ogg::Vorbis::File>}, {"opus", "Opus", open<Ogg::Opus::File>},
    {"oggFlac", "FLAC", open<Ogg::FLAC::File>},    {"speex", "Speex", open<Ogg::Speex::File>},
    {"mp4", "AAC", open<MP4::File>},               {"wav", "WAV", open<RIFF::WAV::File>},
    {"aiff", "AIFF", open<RIFF::AIFF::File>},      {"ape", "APE", open<APE::File>},
    {"wavpack", "WavPack", open<WavPack::File>},   {"musepack", "Musepack", open<MPC::File>},
    {"asf", "WMA", open<ASF::File>},
};

/// The file's tags, most trusted first.
std::vector<Tag *> layers(segue_tags *tags) {
  std::vector<Tag *> all;
  if (auto mpeg = as<MPEG::File>(tags)) {
    all = {mpeg->ID3v2Tag(), mpeg->APETag(), mpeg->hasID3v1Tag() ? mpeg->ID3v1Tag() : nullptr};
  } else if (auto flac = as<FLAC::File>(tags)) {
    all = {flac->xiphComment(), flac->ID3v2Tag(), flac->ID3v1Tag()};
  } else if (auto wav = as<RIFF::WAV::File>(tags)) {
    all = {wav->ID3v2Tag(), wav->hasInfoTag() ? wav->InfoTag() : nullptr};
  } else if (auto ape = as<APE::File>(tags)) {
    all = {ape->APETag(), ape->ID3v1Tag()};
  } else if (auto wavpack = as<WavPack::File>(tags)) {
    all = {wavpack->APETag(), wavpack->ID3v1Tag()};
  } else if (auto musepack = as<MPC::File>(tags)) {
    all = {musepack->APETag(), musepack->ID3v1Tag()};
  } else {
    all = {tags->file->tag()};
  }
  std::vector<Tag *> present;
  for (Tag *tag : all) {
    if (tag) present.push_back(tag);
  }
  return present;
}

/// Before TagLib 2, `properties` is not virtual.
template <typename Action> void with_own_type(Tag *tag, Action action) {
  if (auto own = dynamic_cast<ID3v2::Tag *>(tag)) return action(own);
  if (auto own = dynamic_cast<Ogg::XiphComment *>(tag)) return action(own);
  if (auto own = dynamic_cast<MP4::Tag *>(tag)) return action(own);
  if (auto own = dynamic_cast<APE::Tag *>(tag)) return action(own);
  if (auto own = dynamic_cast<ASF::Tag *>(tag)) return action(own);
  action(tag);
}

bool claims_latin1(Tag *tag, const String &value) {
  auto id3 = dynamic_cast<ID3v2::Tag *>(tag);
  if (!id3) return dynamic_cast<ID3v1::Tag *>(tag) || dynamic_cast<RIFF::Info::Tag *>(tag);
  for (auto frame : id3->frameList()) {
    auto text = dynamic_cast<ID3v2::TextIdentificationFrame *>(frame);
    if (text && text->fieldList().contains(value)) return text->textEncoding() == String::Latin1;
  }
  return false;
}

}  // namespace

segue_tags *segue_tags_open(const char *path, const char *container) {
  static RawInfoText raw_text;
  RIFF::Info::Tag::setStringHandler(&raw_text);
  try {
    auto tags = std::make_unique<segue_tags>();
    tags->stream = std::make_unique<FileStream>(path, /* openReadOnly */ true);
    for (auto &kind : kinds) {
      if (std::string(container) != kind.container || !tags->stream->isOpen()) continue;
      tags->file.reset(kind.open(tags->stream.get()));
      tags->codec = kind.codec;
    }
    return tags->file && tags->file->isValid() && tags->file->audioProperties() ? tags.release() : nullptr;
  } catch (...) {
    return nullptr;
  }
}

void segue_tags_close(segue_tags *tags) { delete tags; }

segue_tags_audio segue_tags_properties(segue_tags *tags) {
  AudioProperties *audio = tags->file->audioProperties();
  auto mp4 = dynamic_cast<MP4::Properties *>(audio);
  const char *codec = mp4 && mp4->codec() == MP4::Properties::ALAC ? "ALAC" : tags->codec;
  return {audio->lengthInMilliseconds(), audio->bitrate(), audio->sampleRate(), audio->channels(), codec};
}

void segue_tags_visit(segue_tags *tags, segue_tags_visitor visitor, void *context) {
  int layer = 0;
  for (Tag *tag : layers(tags)) {
    // These recording dates are free text, which TagLib would give as the song's date in a version 2.4 tag.
    if (auto id3 = dynamic_cast<ID3v2::Tag *>(tag)) id3->removeFrames("TRDA");
    with_own_type(tag, [&](auto own) {
      for (auto &field : own->properties()) {
        for (auto &value : field.second) {
          visitor(context, layer, field.first.to8Bit(true).c_str(), value.to8Bit(true).c_str(), claims_latin1(tag, value));
        }
      }
    });
    // Taggers spell the free-form names of MP4 in either case, and TagLib maps only those that it knows.
    if (auto mp4 = dynamic_cast<MP4::Tag *>(tag)) {
      for (auto &item : mp4->itemMap()) {
        String name = item.first.substr(item.first.rfind(":") + 1).upper();
        if (!name.startsWith("REPLAYGAIN_") || item.second.toStringList().isEmpty()) continue;
        visitor(context, layer, name.to8Bit(true).c_str(), item.second.toStringList().front().to8Bit(true).c_str(), false);
      }
    }
    layer++;
  }
}

const void *segue_tags_picture(segue_tags *tags, size_t *size) {
  bool has_front = false;
  auto offer = [&](const ByteVector &data, bool is_front) {
    if (has_front || data.isEmpty() || (!is_front && !tags->picture.isEmpty())) return;
    tags->picture = data;
    has_front = is_front;
  };
  auto offer_all = [&](const List<FLAC::Picture *> &pictures) {
    for (auto picture : pictures) offer(picture->data(), picture->type() == FLAC::Picture::FrontCover);
  };
  if (auto flac = as<FLAC::File>(tags)) offer_all(flac->pictureList());
  for (Tag *tag : layers(tags)) {
    if (auto xiph = dynamic_cast<Ogg::XiphComment *>(tag)) {
      offer_all(xiph->pictureList());
    } else if (auto id3 = dynamic_cast<ID3v2::Tag *>(tag)) {
      for (auto frame : id3->frameList("APIC")) {
        auto picture = dynamic_cast<ID3v2::AttachedPictureFrame *>(frame);
        if (picture) offer(picture->picture(), picture->type() == ID3v2::AttachedPictureFrame::FrontCover);
      }
    } else if (auto mp4 = dynamic_cast<MP4::Tag *>(tag)) {
      for (auto &cover : mp4->item("covr").toCoverArtList()) offer(cover.data(), true);
    } else if (auto ape = dynamic_cast<APE::Tag *>(tag)) {
      ByteVector named = ape->itemListMap()["COVER ART (FRONT)"].binaryData();
      offer(named.mid(named.find('\0') + 1), true);
    }
  }
  *size = tags->picture.size();
  return tags->picture.data();
}

void segue_tags_genre(int number, char *name, size_t size) { snprintf(name, size, "%s", ID3v1::genre(number).to8Bit(true).c_str()); }
