// The bytes of a `.spb` file.
//
//   file   = magic, version, rules, entries, offset of each block, extras, blocks, CRC-32 of all
//   block  = up to 16 entries, in the order of their packed keys
//   entry  = bytes shared with the key before, further bytes, those bytes, knowledge
//
// The header, offsets and checksum are 32-bit little-endian numbers, and an entry's numbers are
// LEB128. A block's first key shares nothing. Knowledge is 2n + 1 for the nimber n, or else twice
// the set of values that are ruled out. A key is packed from a code, land by land: each byte below
// 15 takes four bits, any other takes the four bits 15 and then eight, and a land fills its last
// byte with zeros. A key is one land, except in misere play: see MiserePieces::spell.
//
// Version 1 has no extras, and is quick to write. In version 2 the bytes of each block are Huffman
// coded, by the contexts below. Its extras are a BloomFilter of each key's first land, which would
// take too long to make at start-up, and for each context the 32-bit size of its code and the code.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>

#include "solver/book.hpp"

namespace sprouts::book_layout {

inline constexpr std::uint32_t kPlainVersion = 1;
inline constexpr std::uint32_t kCompressedVersion = 2;

inline constexpr std::size_t kEntriesPerBlock = 16;
inline constexpr std::size_t kWord = 4;
inline constexpr std::size_t kVersionAt = Book::kMagic.size();
inline constexpr std::size_t kRulesAt = kVersionAt + kWord;
inline constexpr std::size_t kEntriesAt = kRulesAt + kWord;
inline constexpr std::size_t kOffsetsAt = kEntriesAt + kWord;
inline constexpr unsigned kEscape = 15;

// Each of the first four is a group of 256 contexts, of which what is already known picks one.
inline constexpr std::size_t kSharedContexts = 0;       // By the size of the key before.
inline constexpr std::size_t kFurtherContexts = 256;    // By how much of that is not shared.
inline constexpr std::size_t kFirstByteContexts = 512;  // By the byte of it that is replaced, or 0.
inline constexpr std::size_t kNextByteContexts = 768;   // By the byte before.
inline constexpr std::size_t kKnowledgeContext = 1024;
inline constexpr std::size_t kContexts = 1025;

inline std::size_t shared_context(std::string_view previous) {
  return kSharedContexts + std::min<std::size_t>(previous.size(), 255);
}

inline std::size_t further_context(std::string_view unshared) {
  return kFurtherContexts + std::min<std::size_t>(unshared.size(), 255);
}

inline std::size_t first_byte_context(std::string_view unshared) {
  return kFirstByteContexts + (unshared.empty() ? 0 : static_cast<std::uint8_t>(unshared[0]));
}

inline std::size_t next_byte_context(char before) {
  return kNextByteContexts + static_cast<std::uint8_t>(before);
}

inline std::size_t blocks_for(std::size_t entries) {
  return entries / kEntriesPerBlock + (entries % kEntriesPerBlock != 0);
}

inline std::uint32_t checksum_of(std::string_view bytes) {
  Crc32 crc;
  crc.add(bytes);
  return crc.value();
}

inline void append_packed(CodeView key, std::string& packed) {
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

}  // namespace sprouts::book_layout
