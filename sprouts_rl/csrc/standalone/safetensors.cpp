#include "standalone/safetensors.hpp"

#include <algorithm>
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

// By name, those that are floats and lie within the data.
std::map<std::string, Tensor> find_tensors(const Json& header, const std::vector<float>& data) {
  std::map<std::string, Tensor> tensors;
  std::int64_t unclaimed = std::ssize(data);  // Overlapping, a small file could fill any memory.
  for (const Json& entry : header.items) {
    if (!entry.member("dtype") || entry.member("dtype")->text != "F32") continue;
    const bool is_matrix = item_of(entry, "shape", 1) >= 0;
    const std::int64_t rows = is_matrix ? item_of(entry, "shape", 0) : 1;
    const std::int64_t columns = item_of(entry, "shape", is_matrix);
    const std::int64_t offset = item_of(entry, "data_offsets", 0);
    const std::int64_t first = offset / std::int64_t{sizeof(float)};
    if (rows < 1 || columns < 1 || offset < 0 ||
        rows * columns > std::min<std::int64_t>(unclaimed, std::ssize(data) - first))
      continue;
    unclaimed -= rows * columns;
    tensors[entry.name] = {data.data() + first, static_cast<int>(rows), static_cast<int>(columns)};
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

  std::vector<float> data(file.size() / sizeof(float));  // A copy is aligned.
  file.copy(reinterpret_cast<char*>(data.data()), data.size() * sizeof(float));
  const std::map<std::string, Tensor> tensors = find_tensors(*header, data);
  return load_weights([&](const std::string& name) -> std::optional<Tensor> {
    const auto found = tensors.find(name);
    return found == tensors.end() ? std::nullopt : std::optional(found->second);
  });
}

}  // namespace sprouts
