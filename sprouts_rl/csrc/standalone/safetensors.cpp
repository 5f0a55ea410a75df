#include "standalone/safetensors.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>

#include "protocol/json.hpp"

namespace sprouts {
namespace {

// Negative unless the member is a list that has a whole number there.
std::int64_t item_of(const Json& entry, std::string_view member, std::size_t index) {
  const Json* list = entry.member(member);
  return list && index < list->items.size() ? list->items[index].integer().value_or(-1) : -1;
}

// IEEE 754's binary16, which has 5 bits of exponent and 10 of fraction. Weights are finite.
float widened(std::uint16_t half) {
  const int exponent = half >> 10 & 0x1f, fraction = half & 0x3ff;
  const float size = std::ldexp(static_cast<float>(exponent ? fraction + 0x400 : fraction),
                                std::max(exponent, 1) - 25);
  return half >> 15 ? -size : size;
}

std::vector<float> floats_of(std::string_view bytes, bool is_half) {
  std::vector<float> floats(bytes.size() / (is_half ? 2 : 4));
  if (!is_half) bytes.copy(reinterpret_cast<char*>(floats.data()), floats.size() * sizeof(float));
  for (std::size_t i = 0; is_half && i < floats.size(); ++i) {
    std::uint16_t half;
    std::memcpy(&half, bytes.data() + 2 * i, sizeof half);
    floats[i] = widened(half);
  }
  return floats;
}

struct StoredTensor {
  std::vector<float> values;
  int rows;
  int columns;
};

// By name, those that are floats and lie within the data.
std::map<std::string, StoredTensor> find_tensors(const Json& header, std::string_view data) {
  std::map<std::string, StoredTensor> tensors;
  std::int64_t unclaimed = std::ssize(data);  // Overlapping, a small file could fill any memory.
  for (const Json& entry : header.items) {
    const std::string type = entry.member("dtype") ? entry.member("dtype")->text : "";
    if (type != "F32" && type != "F16") continue;
    const int width = type == "F16" ? 2 : 4;
    const bool is_matrix = item_of(entry, "shape", 1) >= 0;
    const std::int64_t rows = is_matrix ? item_of(entry, "shape", 0) : 1;
    const std::int64_t columns = item_of(entry, "shape", is_matrix);
    const std::int64_t offset = item_of(entry, "data_offsets", 0);
    const std::int64_t room = std::min<std::int64_t>(unclaimed, std::ssize(data) - offset);
    if (rows < 1 || columns < 1 || offset < 0 || rows * columns > room / width) continue;
    const std::string_view bytes = data.substr(offset, rows * columns * width);
    unclaimed -= std::ssize(bytes);
    tensors[entry.name] = {floats_of(bytes, width == 2), static_cast<int>(rows),
                           static_cast<int>(columns)};
  }
  return tensors;
}

}  // namespace

// The file is the header's length, a JSON header, and the data, all little-endian like our targets.
Result<Weights> parse_weights(std::string_view file) {
  const Error damaged{"the weights are damaged: export the bot again"};
  std::uint64_t header_bytes = 0;
  if (file.size() < sizeof header_bytes) return damaged;
  std::memcpy(&header_bytes, file.data(), sizeof header_bytes);
  file.remove_prefix(sizeof header_bytes);
  if (header_bytes > file.size()) return damaged;
  Result<Json> header = parse_json(file.substr(0, header_bytes));
  if (!header) return damaged;
  file.remove_prefix(header_bytes);

  const std::map<std::string, StoredTensor> tensors = find_tensors(*header, file);
  return load_weights([&](const std::string& name) -> std::optional<Tensor> {
    const auto found = tensors.find(name);
    if (found == tensors.end()) return {};
    return Tensor{found->second.values.data(), found->second.rows, found->second.columns};
  });
}

}  // namespace sprouts
