#include "solver/book.hpp"

#include <algorithm>

#include "support/crc32.hpp"

namespace sprouts {
namespace {

constexpr std::size_t kEntriesPerBlock = 16;
constexpr std::size_t kWord = 4;
constexpr std::size_t kVersionAt = Book::kMagic.size();
constexpr std::size_t kRulesAt = kVersionAt + kWord;
constexpr std::size_t kEntriesAt = kRulesAt + kWord;
constexpr std::size_t kOffsetsAt = kEntriesAt + kWord;
constexpr unsigned kEscape = 15;

std::uint32_t word_at(std::string_view bytes, std::size_t at) {
  std::uint32_t word = 0;
  for (std::size_t i = kWord; i-- > 0;) word = word << 8 | static_cast<std::uint8_t>(bytes[at + i]);
  return word;
}

void append_word(std::size_t word, std::string& bytes) {
  for (std::size_t i = 0; i < kWord; ++i) bytes += static_cast<char>(word >> 8 * i);
}

std::uint64_t take_number(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (int shift = 0; !bytes.empty() && shift < 64; shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes[0]);
    bytes.remove_prefix(1);
    number |= std::uint64_t{byte & 0x7fu} << shift;
    if (byte < 0x80) break;
  }
  return number;
}

void append_number(std::uint64_t number, std::string& bytes) {
  for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
  bytes += static_cast<char>(number);
}

std::string_view take_counted_bytes(std::string_view& bytes) {
  const auto count = static_cast<std::size_t>(take_number(bytes));
  const std::string_view counted = bytes.substr(0, count);
  bytes.remove_prefix(counted.size());
  return counted;
}

void append_packed(CodeView key, std::string& packed) {
  bool is_half_full = false;
  const auto put = [&](unsigned nibble) {
    if (is_half_full) packed.back() = static_cast<char>(packed.back() | nibble);
    if (!is_half_full) packed += static_cast<char>(nibble << 4);
    is_half_full = !is_half_full;
  };
  for (const char c : key) {
    const unsigned byte = static_cast<std::uint8_t>(c);
    if (byte >= kEscape) put(kEscape), put(byte >> 4);
    put(byte & 15);
    if (c == kLandEnd) is_half_full = false;
  }
}

unsigned nibble_at(std::string_view packed, std::size_t at) {
  if (at / 2 >= packed.size()) return 0;
  return static_cast<std::uint8_t>(packed[at / 2]) >> (at % 2 == 0 ? 4 : 0) & 15;
}

std::string_view first_land_of(std::string_view packed) {
  std::size_t at = 0;
  while (const unsigned nibble = nibble_at(packed, at)) at += nibble == kEscape ? 3 : 1;
  return packed.substr(0, at / 2 + 1);
}

std::size_t blocks_for(std::size_t entries) {
  return entries / kEntriesPerBlock + (entries % kEntriesPerBlock != 0);
}

std::uint32_t checksum_of(std::string_view bytes) {
  Crc32 crc;
  crc.add(bytes);
  return crc.value();
}

// Takes entries in the order of their keys.
class Encoder {
 public:
  void add(std::string_view key, Knowledge knowledge) {
    if (entries_++ % kEntriesPerBlock == 0) {
      offsets_.push_back(blocks_.size());
      previous_ = {};
    }
    const std::size_t shared = std::ranges::mismatch(key, previous_).in1 - key.begin();
    append_number(shared, blocks_);
    append_number(key.size() - shared, blocks_);
    blocks_ += key.substr(shared);
    const int nimber = knowledge.nimber();
    append_number(nimber == kUnknown ? 2ull * knowledge.ruled_out : 2ull * nimber + 1, blocks_);
    previous_ = key;
  }

  Result<std::string> finish(Rules rules) const {
    if (blocks_.size() > UINT32_MAX) return Error{"it would pass the limit of 4 GB"};
    std::string file(Book::kMagic);
    file.reserve(kOffsetsAt + kWord * offsets_.size() + blocks_.size() + kWord);
    append_word(Book::kVersion, file);
    append_word(static_cast<std::size_t>(rules), file);
    append_word(entries_, file);
    for (const std::size_t offset : offsets_) append_word(offset, file);
    file += blocks_;
    append_word(checksum_of(file), file);
    return file;
  }

 private:
  std::size_t entries_ = 0;
  std::vector<std::size_t> offsets_;
  std::string blocks_;
  std::string previous_;
};

}  // namespace

Result<Book> Book::open(std::string file, Rules rules) {
  const Error damaged{"it is cut short or changed. Restore it from a copy, or make it again"};
  if (!file.starts_with(kMagic) || file.size() < kOffsetsAt + kWord) return damaged;
  const std::size_t end = file.size() - kWord;
  if (word_at(file, end) != checksum_of({file.data(), end})) return damaged;
  if (word_at(file, kVersionAt) != kVersion) {
    return Error{"it has a newer format version than this release reads"};
  }
  const std::uint32_t its_rules = word_at(file, kRulesAt);
  if (its_rules >= kRulesNames.size()) return damaged;
  if (its_rules != static_cast<std::uint32_t>(rules)) {
    return Error{"it is for " + std::string(kRulesNames[its_rules]) + " play, not " +
                 std::string(name_of(rules))};
  }
  if (blocks_for(word_at(file, kEntriesAt)) > (end - kOffsetsAt) / kWord) return damaged;
  return Book(std::move(file));
}

Book::Book(std::string file) : file_(std::move(file)), first_lands_(size()) {
  for (Cursor entry = entries(); entry.next();) first_lands_.add(first_land_of(entry.packed_key_));
}

Rules Book::rules() const { return static_cast<Rules>(word_at(file_, kRulesAt)); }

std::size_t Book::size() const { return word_at(file_, kEntriesAt); }

// From the start of this block to the end of the last.
std::string_view Book::from_block(std::size_t block) const {
  std::string_view blocks(file_.data(), file_.size() - kWord);
  blocks.remove_prefix(kOffsetsAt + kWord * blocks_for(size()));
  const std::size_t offset = word_at(file_, kOffsetsAt + kWord * block);
  return blocks.substr(std::min(offset, blocks.size()));
}

Book::Cursor Book::entries(CodeView first_land) const {
  Cursor cursor;
  if (size() == 0) return cursor;
  append_packed(first_land, cursor.prefix_);
  if (!first_land.empty() && !first_lands_.may_hold(cursor.prefix_)) return cursor;
  std::size_t low = 0;  // It ends as the last block that begins before the prefix, or the first.
  for (std::size_t high = blocks_for(size()); high - low > 1;) {
    const std::size_t middle = low + (high - low) / 2;
    std::string_view block = from_block(middle);
    take_number(block);
    (take_counted_bytes(block) < cursor.prefix_ ? low : high) = middle;
  }
  cursor.unread_ = from_block(low);
  return cursor;
}

bool Book::Cursor::next() {
  while (!unread_.empty()) {
    packed_key_.resize(std::min<std::uint64_t>(take_number(unread_), packed_key_.size()));
    packed_key_ += take_counted_bytes(unread_);
    const std::uint64_t value = take_number(unread_);
    if (packed_key_ < prefix_) continue;
    knowledge_ = value % 2 == 1 ? Knowledge::exactly(static_cast<int>(value / 2 % kNimberLimit))
                                : Knowledge{static_cast<std::uint32_t>(value / 2)};
    return packed_key_.starts_with(prefix_);
  }
  return false;
}

Code Book::Cursor::key() const {
  Code key;
  for (std::size_t at = 0; at < 2 * packed_key_.size();) {
    unsigned byte = nibble_at(packed_key_, at++);
    if (byte == kEscape) {
      byte = nibble_at(packed_key_, at) << 4 | nibble_at(packed_key_, at + 1);
      at += 2;
    }
    key += static_cast<char>(byte);
    if (byte == kLandEnd) at += at % 2;
  }
  if (!key.ends_with(kLandEnd)) key += kLandEnd;  // So that take_land always moves on.
  return key;
}

Knowledge Book::find(CodeView land) const {
  Cursor cursor = entries(land);
  const bool is_there = cursor.next() && cursor.packed_key_ == cursor.prefix_;
  return is_there && !cursor.knowledge_.is_contradictory() ? cursor.knowledge_ : Knowledge{};
}

std::optional<int> Book::nimber(CodeView position) const {
  std::vector<CodeView> lands = lands_of(position);
  cancel_pairs(lands);
  int sum = 0;
  for (const CodeView land : lands) {
    const int nimber = find(land).nimber();
    if (nimber == kUnknown) return {};
    sum ^= nimber;
  }
  return sum;
}

void BookWriter::add(CodeView key, Knowledge knowledge) {
  const std::size_t begin = keys_.size();
  append_packed(key, keys_);
  entries_.push_back({begin, static_cast<std::uint32_t>(keys_.size() - begin), knowledge});
}

Result<Book> BookWriter::finish(const Book* earlier) {
  const auto key_of = [&](const Entry& entry) {
    return std::string_view(&keys_[entry.begin], entry.size);
  };
  std::ranges::sort(entries_, {}, key_of);
  Book::Cursor old = earlier ? earlier->entries() : Book::Cursor();
  bool has_old = old.next();
  Encoder encoder;
  std::string key;
  for (auto added = entries_.begin(); has_old || added != entries_.end();) {
    const bool is_old = has_old && (added == entries_.end() || old.packed_key() <= key_of(*added));
    key = is_old ? old.packed_key() : key_of(*added);
    Knowledge all = is_old ? old.knowledge() : Knowledge{};
    if (is_old) has_old = old.next();
    for (; added != entries_.end() && key_of(*added) == key; ++added) all = all | added->knowledge;
    if (all.is_contradictory()) return Error{"two of its sources disagree about a position"};
    encoder.add(key, all);
  }
  Result<std::string> file = encoder.finish(rules_);
  if (!file) return file.error();
  return Book(std::move(*file));
}

void cancel_pairs(std::vector<CodeView>& lands) {
  std::ranges::sort(lands);
  for (auto pair = lands.begin(); (pair = std::adjacent_find(pair, lands.end())) != lands.end();) {
    pair = lands.erase(pair, pair + 2);
  }
}

}  // namespace sprouts
