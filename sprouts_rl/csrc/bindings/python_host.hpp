// Running the core without the GIL, and Python from inside the core.
#pragma once

#include <exception>
#include <thread>
#include <utility>

#include "bindings/common.hpp"
#include "system/threaded_host.hpp"

namespace sprouts::bindings {

// What Python raised under the core, on this thread, until the core has returned.
inline thread_local std::exception_ptr pending_exception;

// Runs Python from inside the core.
template <class Call>
void call_python(Call call) {
  if (pending_exception) return;
  const nb::gil_scoped_acquire lock;
  try {
    call();
  } catch (...) {
    pending_exception = std::current_exception();
  }
}

// Lets Ctrl-C through, and reports progress, a few times a second.
class PythonHost final : public ThreadedHost {
 public:
  explicit PythonHost(nb::handle on_progress) : on_progress_(on_progress) {}
  bool cancelled(std::uint64_t nodes) override;

 private:
  nb::handle on_progress_;
  double last_poll_ = seconds_now();
  std::thread::id caller_ = std::this_thread::get_id();  // Only this thread calls Python.
};

// Runs `work(host)` without the GIL, then raises whatever Python raised meanwhile.
template <class Work>
auto run_core(Work work, nb::handle on_progress = nb::none()) {
  PythonHost host(on_progress);
  auto result = [&] {
    const nb::gil_scoped_release unlock;
    return work(host);
  }();
  if (pending_exception) std::rethrow_exception(std::exchange(pending_exception, nullptr));
  return result;
}

}  // namespace sprouts::bindings
