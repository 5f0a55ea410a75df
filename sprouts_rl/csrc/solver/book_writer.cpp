#include <algorithm>

#include "solver/book.hpp"
#include "solver/book_layout.hpp"

namespace sprouts {
namespace book_layout {
namespace {

void append_word(std::size_t word, std::string& bytes) {
  for (std::size_t i = 0; i < kWord; ++i) bytes += static_cast<char>(word >> 8 * i);
}

// Takes entries in the order of their keys, and gives each byte to `put` with its context.
class EntrySpeller {
 public:
  bool is_at_block_start() const { return entries_ % kEntriesPerBlock == 0; }
  std::size_t entries() const { return entries_; }

  void add(std::string_view key, Knowledge knowledge, auto put) {
    const auto put_number = [&](std::size_t context, std::uint64_t number) {
      for (; number >= 0x80; number >>= 7) put(context, static_cast<std::uint8_t>(number | 0x80));
      put(context, static_cast<std::uint8_t>(number));
    };
    if (is_at_block_start()) previous_.clear();
    const std::size_t shared = std::ranges::mismatch(key, previous_).in1 - key.begin();
    const std::string_view unshared = std::string_view(previous_).substr(shared);
    put_number(shared_context(previous_), shared);
    put_number(further_context(unshared), key.size() - shared);
    std::size_t context = first_byte_context(unshared);
    for (const char byte : key.substr(shared)) {
      put(context, static_cast<std::uint8_t>(byte));
      context = next_byte_context(byte);
    }
    const int nimber = knowledge.nimber();
    put_number(kKnowledgeContext,
               nimber == kUnknown ? 2ull * knowledge.ruled_out : 2ull * nimber + 1);
    previous_ = key;
    ++entries_;
  }

 private:
  std::size_t entries_ = 0;
  std::string previous_;
};

class Encoder {
 public:
  explicit Encoder(const HuffmanCodes& codes = {}) : blocks_(codes) {}

  void add(std::string_view key, Knowledge knowledge) {
    if (speller_.is_at_block_start()) {
      blocks_.align();
      offsets_.push_back(blocks_.bytes().size());
    }
    speller_.add(key, knowledge,
                 [&](std::size_t context, std::uint8_t byte) { blocks_.put(context, byte); });
  }

  Result<Book> finish(Rules rules, std::string_view extras = {}) const {
    const std::string& blocks = blocks_.bytes();
    if (blocks.size() > UINT32_MAX) return Error{"it would pass the limit of 4 GB"};
    std::string file(Book::kMagic);
    file.reserve(kOffsetsAt + kWord * offsets_.size() + extras.size() + blocks.size() + kWord);
    append_word(extras.empty() ? kPlainVersion : kCompressedVersion, file);
    append_word(static_cast<std::size_t>(rules), file);
    append_word(speller_.entries(), file);
    for (const std::size_t offset : offsets_) append_word(offset, file);
    file.append(extras).append(blocks);
    append_word(checksum_of(file), file);
    return Book::open(std::move(file), rules);
  }

 private:
  EntrySpeller speller_;
  std::vector<std::size_t> offsets_;
  HuffmanWriter blocks_;
};

HuffmanCodes codes_for(const Book& book) {
  std::vector<ByteCounts> counts(kContexts);
  EntrySpeller speller;
  for (Book::Cursor entry = book.entries(); entry.next();) {
    speller.add(entry.packed_key(), entry.knowledge(),
                [&](std::size_t context, std::uint8_t byte) { ++counts[context][byte]; });
  }
  return huffman_codes_for(counts);
}

}  // namespace
}  // namespace book_layout

void BookWriter::add(CodeView key, Knowledge knowledge) {
  const std::size_t begin = keys_.size();
  book_layout::append_packed(key, keys_);
  entries_.push_back({begin, static_cast<std::uint32_t>(keys_.size() - begin), knowledge});
}

Result<Book> BookWriter::finish(const Book* earlier) {
  const auto key_of = [&](const Entry& entry) {
    return std::string_view(&keys_[entry.begin], entry.size);
  };
  std::ranges::sort(entries_, {}, key_of);
  Book::Cursor old = earlier ? earlier->entries() : Book::Cursor();
  bool has_old = old.next();
  book_layout::Encoder encoder;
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
  return encoder.finish(rules_);
}

Result<Book> Book::compressed() const {
  using namespace book_layout;
  const HuffmanCodes codes = codes_for(*this);
  Encoder encoder(codes);
  for (Cursor entry = entries(); entry.next();) encoder.add(entry.packed_key(), entry.knowledge());
  std::string extras = first_lands_.bytes();
  for (const std::string& code : codes) append_word(code.size(), extras), extras += code;
  Result<Book> book = encoder.finish(rules(), extras);
  return book && book->file_.size() < file_.size() ? std::move(book) : Result<Book>(*this);
}

}  // namespace sprouts
