// A read-only map from positions to what is proved of them, which is looked up in the bytes of its
// `.spb` file. Books, certificates and the tables of long solves all take this form.
//
//   file   = magic, version, rules, entries, offset of each block, blocks, CRC-32 of all before
//   block  = up to 16 entries, in the order of their packed keys
//   entry  = bytes shared with the key before, further bytes, those bytes, knowledge
//
// The header, offsets and checksum are 32-bit little-endian numbers, and an entry's numbers are
// LEB128. A block's first key shares nothing. Knowledge is 2n + 1 for the nimber n, or else twice
// the set of values that are ruled out. A key is packed from a code, land by land: each byte below
// 15 takes four bits, any other takes the four bits 15 and then eight, and a land fills its last
// byte with zeros. A key is one land, except in misere play: see MiserePieces::spell.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "game/diagram.hpp"
#include "game/knowledge.hpp"
#include "support/bloom_filter.hpp"
#include "support/result.hpp"

namespace sprouts {

class Book {
 public:
  static constexpr std::string_view kMagic = "\x89SPB\r\n\x1a\n";
  static constexpr std::uint32_t kVersion = 1;

  static Result<Book> open(std::string file, Rules rules);

  // Reads entries in order. Whatever the file holds, it never reads outside it.
  class Cursor {
   public:
    // Moves on to the next entry, if there is one.
    bool next();
    std::string_view packed_key() const { return packed_key_; }
    Code key() const;  // Not to be trusted: see is_valid_land.
    Knowledge knowledge() const { return knowledge_; }

   private:
    friend Book;
    std::string_view unread_;
    std::string prefix_;
    std::string packed_key_;
    Knowledge knowledge_;
  };

  // The entries whose keys begin with this land, or without one, all entries.
  Cursor entries(CodeView first_land = {}) const;

  Knowledge find(CodeView land) const;

  // If the book has every land but pairs of equal ones, which cancel. Not for misere play.
  std::optional<int> nimber(CodeView position) const;

  Rules rules() const;
  std::size_t size() const;
  const std::string& file() const { return file_; }

 private:
  friend class BookWriter;
  explicit Book(std::string file);

  std::string_view from_block(std::size_t block) const;

  std::string file_;
  BloomFilter first_lands_;  // Most lands that a solver asks for are not in the book.
};

class BookWriter {
 public:
  explicit BookWriter(Rules rules) : rules_(rules) {}

  // In any order. What is said of one key is combined.
  void add(CodeView key, Knowledge knowledge);

  // With all of an earlier book too. It fails if that leaves some key with no possible value.
  Result<Book> finish(const Book* earlier = nullptr);

 private:
  struct Entry {
    std::size_t begin;  // Of its key in keys_.
    std::uint32_t size;
    Knowledge knowledge;
  };

  Rules rules_;
  std::string keys_;  // Packed.
  std::vector<Entry> entries_;
};

// Removes the pairs of equal lands, which cancel where the last mover wins: each move in one is
// answered in the other.
void cancel_pairs(std::vector<CodeView>& lands);

}  // namespace sprouts
