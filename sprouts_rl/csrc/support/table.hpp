// A map from byte strings to small records. Keys are compared in full, so a hash collision can
// never decide a proof. Each record sits beside its key and never moves.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <new>
#include <string_view>
#include <type_traits>
#include <vector>

#include "support/hash.hpp"

namespace sprouts {

// Meaningful only to the table that issued it. Ids grow in order of insertion.
using Id = std::uint32_t;
inline constexpr Id kNoId = 0;

template <class Record>
class Table {
  static_assert(std::is_trivially_destructible_v<Record> && alignof(Record) <= sizeof(Id));

 public:
  Table() = default;
  Table(Table&&) = default;
  Table& operator=(Table&&) = default;

  Id find(std::string_view key) const { return slots_[probe(key, tag_of(key))].id; }

  // Adds a default record when the key is new.
  Id intern(std::string_view key) {
    const std::uint32_t tag = tag_of(key);
    Slot& slot = slots_[probe(key, tag)];
    if (slot.id != kNoId) return slot.id;
    const Id id = append(key);
    slot = {tag, id};
    if (++size_ * 4 > slots_.size() * 3) grow();
    return id;
  }

  Record& operator[](Id id) { return entry(id)->record; }
  const Record& operator[](Id id) const { return entry(id)->record; }

  std::string_view key(Id id) const {
    return {reinterpret_cast<const char*>(entry(id) + 1), entry(id)->key_size};
  }

  template <class Visit>
  void for_each(Visit visit) const {
    for (const Slot& slot : slots_) {
      if (slot.id != kNoId) visit(slot.id);
    }
  }

  std::size_t size() const { return size_; }
  std::size_t bytes() const {
    return blocks_.size() * kBlockWords * sizeof(Id) + slots_.size() * sizeof(Slot);
  }

 private:
  struct alignas(Id) Entry {
    Record record;
    std::uint16_t key_size;
  };
  struct Slot {
    std::uint32_t tag = 0;
    Id id = kNoId;
  };
  static constexpr std::size_t kBlockWords = 1 << 15;

  static std::uint32_t tag_of(std::string_view key) {
    return static_cast<std::uint32_t>(hash_bytes(key));
  }

  Entry* entry(Id id) const {
    return reinterpret_cast<Entry*>(blocks_[id / kBlockWords].get() +
                                    id % kBlockWords * sizeof(Id));
  }

  std::size_t probe(std::string_view wanted, std::uint32_t tag) const {
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = tag & mask;; at = (at + 1) & mask) {
      const Slot& slot = slots_[at];
      if (slot.id == kNoId || (slot.tag == tag && key(slot.id) == wanted)) return at;
    }
  }

  Id append(std::string_view key) {
    const std::size_t words = (sizeof(Entry) + key.size() + sizeof(Id) - 1) / sizeof(Id);
    if (blocks_.empty() || used_words_ + words > kBlockWords) {
      blocks_.emplace_back(new std::byte[kBlockWords * sizeof(Id)]);
      used_words_ = blocks_.size() == 1 ? 1 : 0;  // Word 0 would get kNoId.
    }
    const auto id = static_cast<Id>((blocks_.size() - 1) * kBlockWords + used_words_);
    used_words_ += words;
    Entry* added = new (entry(id)) Entry{Record{}, static_cast<std::uint16_t>(key.size())};
    key.copy(reinterpret_cast<char*>(added + 1), key.size());
    return id;
  }

  void grow() {
    std::vector<Slot> grown(slots_.size() * 2);
    const std::size_t mask = grown.size() - 1;
    for (const Slot& slot : slots_) {
      if (slot.id == kNoId) continue;
      std::size_t at = slot.tag & mask;
      while (grown[at].id != kNoId) at = (at + 1) & mask;
      grown[at] = slot;
    }
    slots_.swap(grown);
  }

  std::vector<std::unique_ptr<std::byte[]>> blocks_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
  std::size_t used_words_ = 0;
  std::size_t size_ = 0;
};

// A list of ids as the key of another table.
inline std::string_view as_key(const std::vector<Id>& ids) {
  return {reinterpret_cast<const char*>(ids.data()), ids.size() * sizeof(Id)};
}

inline std::vector<Id> ids_of(std::string_view key) {
  std::vector<Id> ids(key.size() / sizeof(Id));
  key.copy(reinterpret_cast<char*>(ids.data()), key.size());
  return ids;
}

}  // namespace sprouts
