// The core builds without exceptions, so whatever can refuse its input returns a Result.
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace sprouts {

struct Error {
  std::string message;
};

template <class T, class E = Error>
class [[nodiscard]] Result {
 public:
  Result(T value) : value_(std::move(value)) {}
  Result(E error) : error_(std::move(error)) {}

  explicit operator bool() const { return value_.has_value(); }
  T& operator*() { return *value_; }
  const T& operator*() const { return *value_; }
  T* operator->() { return &*value_; }
  const T* operator->() const { return &*value_; }
  const E& error() const { return error_; }

 private:
  std::optional<T> value_;
  E error_;
};

// No value means success.
using Failure = std::optional<Error>;

}  // namespace sprouts
