// A host with threads too. It needs exceptions, which is how std::thread reports a failure.
#pragma once

#include <exception>
#include <thread>
#include <vector>

#include "system/system_host.hpp"

namespace sprouts {

class ThreadedHost : public SystemHost {
 public:
  // Where the system has too few threads or stacks to give, fewer do the work.
  void run_together(int threads, const std::function<void()>& work) override {
    constexpr std::size_t kBytesForThread = 256 << 20;  // Twice its stack and glibc's heap for it.
    std::vector<std::thread> helpers;
    try {
      for (int i = 1; i < threads && has_room(kBytesForThread); ++i) helpers.emplace_back(work);
    } catch (const std::exception&) {  // Those that started go on.
    }
    work();
    for (std::thread& helper : helpers) helper.join();
  }

  void yield() override { std::this_thread::yield(); }
};

}  // namespace sprouts
