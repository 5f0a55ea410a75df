// The engine on standard input and output.
#include <charconv>
#include <condition_variable>
#include <cstdio>
#include <deque>
#include <mutex>
#include <thread>

#include "hosts/embedded.hpp"

namespace sprouts {
namespace {

// Lines are read ahead, so that a cancel is seen while the engine thinks. No line marks the end.
class Inbox {
 public:
  void put(std::optional<std::string> line) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return lines_.size() < kMostWaiting; });
    lines_.push_back(std::move(line));
    changed_.notify_all();
  }

  std::optional<std::string> take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !lines_.empty(); });
    std::optional<std::string> line = std::move(lines_.front());
    lines_.pop_front();
    changed_.notify_all();
    return line;
  }

 private:
  static constexpr std::size_t kMostWaiting = 256;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::optional<std::string>> lines_;
};

// Of an oversized line, only enough is kept for the engine to refuse it.
void read_requests(Engine& engine, Inbox& inbox) {
  for (int c = 0; c != EOF;) {
    std::string line;
    while ((c = std::getchar()) != EOF && c != '\n') {
      if (line.size() <= kMaxRequestBytes) line += static_cast<char>(c);
    }
    if (line.size() <= kMaxRequestBytes && line.find_first_not_of(" \t\r") == line.npos) continue;
    engine.receive(line);
    inbox.put(std::move(line));
  }
  inbox.put({});
}

struct Options {
  std::uint64_t seed = seed_from_clock();
  const char* input = nullptr;  // For hosts that can start a program, but not write to it.
};

std::optional<Options> options_of(const std::vector<std::string_view>& arguments) {
  Options options;
  if (arguments.size() % 2 != 0) return {};
  for (std::size_t i = 0; i < arguments.size(); i += 2) {
    const std::string_view flag = arguments[i], value = arguments[i + 1];
    if (flag == "--input") {
      options.input = value.data();
      continue;
    }
    const char* end = value.data() + value.size();
    const auto parsed = std::from_chars(value.data(), end, options.seed);
    if (flag != "--seed" || parsed.ptr != end || parsed.ec != std::errc()) return {};
  }
  return options;
}

}  // namespace
}  // namespace sprouts

int main(int count, char** arguments) {
  using namespace sprouts;
  const std::optional<Options> options = options_of({arguments + 1, arguments + count});
  if (!options) {
    std::fputs(
        "usage: sprouts-engine [--seed N] [--input FILE]\n"
        R"(Answers one JSON request a line: {"id": 1, "op": "move", "position": "0*3"})"
        "\n",
        stderr);
    return 2;
  }
  if (options->input && !std::freopen(options->input, "rb", stdin)) {
    std::perror(options->input);
    return 1;
  }
  Engine engine(open_bot_folder(embedded_file, options->seed));
  Inbox inbox;
  std::thread reader([&] { read_requests(engine, inbox); });
  SystemHost host;
  while (const std::optional<std::string> line = inbox.take()) {
    std::puts(engine.answer(*line, host).c_str());
    std::fflush(stdout);
  }
  reader.join();
}
