// Threads take turns at a shared table, and give theirs up for work that needs none.
#pragma once

#include <atomic>

#include "support/budget.hpp"

namespace sprouts {

// Turns last well under a microsecond, far too short to sleep for.
class SpinLock {
 public:
  explicit SpinLock(Host& host) : host_(host) {}

  void lock() {
    constexpr int kSpinsBeforeYield = 4000;
    for (int spins = 0; taken_.exchange(true, std::memory_order_acquire);) {
      while (taken_.load(std::memory_order_relaxed)) {
        if (++spins % kSpinsBeforeYield == 0) host_.yield();
      }
    }
  }
  void unlock() { taken_.store(false, std::memory_order_release); }

 private:
  Host& host_;
  alignas(64) std::atomic<bool> taken_ = false;  // On a cache line of its own.
};

// One thread's hold on the lock. Without a lock there is one thread, and it is always its turn.
class Turn {
 public:
  explicit Turn(SpinLock* lock) : lock_(lock) {
    if (lock_ != nullptr) lock_->lock();
  }
  Turn(const Turn&) = delete;
  ~Turn() {
    if (lock_ != nullptr) lock_->unlock();
  }

  template <class Work>
  auto outside(Work work) {
    const Pause pause(lock_);
    return work();
  }

 private:
  struct Pause {
    explicit Pause(SpinLock* held) : lock(held) {
      if (lock != nullptr) lock->unlock();
    }
    ~Pause() {
      if (lock != nullptr) lock->lock();
    }
    SpinLock* lock;
  };

  SpinLock* lock_;
};

}  // namespace sprouts
