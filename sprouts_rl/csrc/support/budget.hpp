// Limits on a piece of work, and the host that supplies the clock and may cancel.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <string>

#include "support/memory.hpp"

namespace sprouts {

class Host {
 public:
  virtual ~Host() = default;
  // Seconds since any fixed moment.
  virtual double now() = 0;
  // Called often, with the nodes spent so far, by one thread at a time.
  virtual bool cancelled(std::uint64_t nodes) = 0;

  // Runs `work` on this thread and, if the host has them, on `threads - 1` others at once.
  virtual void run_together(int /*threads*/, const std::function<void()>& work) { work(); }
  virtual void yield() {}

  virtual bool has_room(std::size_t bytes) { return can_allocate(bytes); }
};

struct Budget {
  std::uint64_t nodes = std::numeric_limits<std::uint64_t>::max();
  double seconds = std::numeric_limits<double>::infinity();
  std::size_t bytes = std::size_t{1} << 30;
  int threads = 1;
};

enum class Stop { kNone, kNodes, kTime, kMemory, kCancelled };

// Tracks one piece of work against its budget. It stops at the first limit reached.
class Meter {
 public:
  Meter(const Budget& budget, Host& host) : budget_(budget), host_(host), start_(host.now()) {}

  // Takes one node, unless a limit forbids it.
  bool spend_node() {
    if (nodes_ >= budget_.nodes) halt(Stop::kNodes);
    if (!running()) return false;
    ++nodes_;
    return true;
  }

  // Consults the clock and the host.
  bool running() {
    if (stopped()) return false;
    if (elapsed() >= budget_.seconds) halt(Stop::kTime);
    if (host_.cancelled(nodes_)) halt(Stop::kCancelled);
    return !stopped();
  }

  // Stops unless tables of this size are within the budget, and the host has room for them to grow.
  // Where it has none, the budget shrinks to what they hold.
  void check_memory(std::size_t bytes) {
    if (bytes > assured_bytes_) {
      // Growing, sorting or evicting a table takes as much again at most.
      if (!host_.has_room(bytes + kWorkingBytes)) {
        budget_.bytes = std::min(budget_.bytes, bytes - 1);
      }
      assured_bytes_ = bytes + bytes / 8;
    }
    if (bytes > budget_.bytes) halt(Stop::kMemory);
  }

  void halt(Stop reason) {
    if (!stopped()) stop_ = reason;
  }

  // A share of the nodes and the time that are left, for a part of the work.
  Budget portion(double share) const {
    Budget part = budget_;
    part.seconds = stopped() ? 0 : (budget_.seconds - elapsed()) * share;
    if (budget_.nodes != Budget{}.nodes) {
      const double left = static_cast<double>(budget_.nodes - nodes_) * share;
      part.nodes = static_cast<std::uint64_t>(std::min(left, 0x1p63));
    }
    return part;
  }
  void charge(const Meter& part) { nodes_ += part.nodes_; }

  // For after memory was freed.
  void resume() { stop_ = Stop::kNone; }

  bool stopped() const { return stop_ != Stop::kNone; }
  Stop stop() const { return stop_; }
  const Budget& budget() const { return budget_; }
  Host& host() const { return host_; }
  std::uint64_t nodes() const { return nodes_; }
  double elapsed() const { return host_.now() - start_; }

 private:
  Budget budget_;
  Host& host_;
  double start_;
  std::uint64_t nodes_ = 0;
  std::size_t assured_bytes_ = kWorkingBytes / 8;
  Stop stop_ = Stop::kNone;
};

// Why a stopped meter has no answer.
inline std::string describe(const Meter& meter) {
  constexpr const char* kCauses[] = {"", "the node budget ran out", "the time budget ran out",
                                     "the memory budget ran out", "it was cancelled"};
  return std::string("not solved: ") + kCauses[static_cast<int>(meter.stop())] + " after " +
         std::to_string(meter.nodes()) + " nodes";
}

}  // namespace sprouts
