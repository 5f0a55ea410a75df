#include "bindings/python_host.hpp"

namespace sprouts::bindings {

bool PythonHost::cancelled(std::uint64_t nodes) {
  constexpr double kPollSeconds = 0.1;
  if (std::this_thread::get_id() != caller_) return false;
  if (const double time = now(); time - last_poll_ >= kPollSeconds) {
    last_poll_ = time;
    call_python([&] {
      if (PyErr_CheckSignals() != 0) throw nb::python_error();
      if (!on_progress_.is_none()) on_progress_(nodes);
    });
  }
  return pending_exception != nullptr;
}

}  // namespace sprouts::bindings
