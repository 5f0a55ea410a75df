// Canonical Huffman codes for bytes, with one code for each context that the caller tells apart.
// Unlike a general compressor's output, the bits can be read from wherever a writer was aligned.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sprouts {

// For each context, a pair of bytes for each symbol: the symbol and the length of its code. Codes
// are given out in that order, from all zeros up.
using HuffmanCodes = std::vector<std::string>;
using ByteCounts = std::array<std::uint64_t, 256>;

HuffmanCodes huffman_codes_for(const std::vector<ByteCounts>& contexts);

// With no codes, both of these pass bytes on as they are.
class HuffmanWriter {
 public:
  explicit HuffmanWriter(const HuffmanCodes& codes);

  void put(std::size_t context, std::uint8_t symbol);
  void align() { free_bits_ = 0; }
  const std::string& bytes() const { return bytes_; }

 private:
  struct Word {
    std::uint32_t bits = 0;  // From the highest down.
    int length = 0;
  };

  std::vector<std::array<Word, 256>> words_;
  std::string bytes_;
  int free_bits_ = 0;  // Of the last byte.
};

// Whatever the codes and bytes hold, each symbol moves it on, and it never reads outside them.
class HuffmanReader {
 public:
  HuffmanReader() = default;
  HuffmanReader(const HuffmanCodes& codes, std::string_view bytes)
      : codes_(codes.empty() ? nullptr : codes.data()), unread_(bytes) {}

  std::uint8_t take(std::size_t context) {
    if (codes_) return decode(codes_[context]);
    if (unread_.empty()) return 0;
    const auto byte = static_cast<std::uint8_t>(unread_[0]);
    unread_.remove_prefix(1);
    return byte;
  }
  void align() { skip((8 - used_bits_) % 8); }
  bool empty() const { return unread_.empty(); }

 private:
  std::uint8_t decode(std::string_view code);
  void skip(unsigned bits);

  const std::string* codes_ = nullptr;
  std::string_view unread_;
  unsigned used_bits_ = 0;  // Of its first byte.
};

}  // namespace sprouts
