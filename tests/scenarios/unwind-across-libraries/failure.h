#pragma once

#include <exception>

struct Failure : std::exception {
  explicit Failure(int number) : code(number) {}
  int code;
};
