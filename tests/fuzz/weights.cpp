// A bot folder from three lines: its manifest, the header of its weights, and a pattern for their
// data. Each @ in the manifest becomes the true checksum, so that what lies behind it is reached.
#include "fuzz/targets.hpp"
#include "standalone/bot_folder.hpp"
#include "standalone/safetensors.hpp"
#include "standalone/sha256.hpp"
#include "support/lines.hpp"

namespace sprouts::fuzz {
namespace {

std::string weights_file(std::string_view header, std::string_view pattern) {
  constexpr std::size_t kDataBytes = 60000;  // Both heads, at a width of 16.
  const std::uint64_t header_bytes = header.size();
  std::string data(pattern);
  while (!data.empty() && data.size() < kDataBytes) data += data;
  return std::string(reinterpret_cast<const char*>(&header_bytes), sizeof header_bytes) +
         std::string(header) + data.substr(0, kDataBytes);
}

}  // namespace

void weights(std::string_view input) {
  static_cast<void>(parse_weights(input));

  const std::string_view manifest_line = take_line(input);
  const std::string_view header = take_line(input);
  const std::string file = weights_file(header, input);
  const std::string checksum = sha256(file);
  std::string manifest;
  for (const char c : manifest_line) manifest += c == '@' ? checksum : std::string(1, c);

  const auto read = [&](const std::string& name) {
    return name == "manifest.json" ? manifest : file;
  };
  Engine engine(open_bot_folder(read, 0));
  HastyHost host;
  const std::string answer = engine.answer(
      R"({"op": "move", "position": "0*3.1a1a+0*2", "nodes": 2, "solver": false})", host);
  Result<Json> parsed = parse_json(answer);
  INSIST(parsed && (parsed->member("error") || parsed->member("position")));
}

}  // namespace sprouts::fuzz
