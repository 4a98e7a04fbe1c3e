// An object that reports its life: "+name" when constructed, "-name" when destroyed.
#pragma once

#include <cstdio>

class Noisy {
 public:
  explicit Noisy(const char* name) : name_(name) { std::printf("+%s\n", name_); }
  Noisy(const Noisy&) = delete;
  Noisy& operator=(const Noisy&) = delete;
  ~Noisy() { std::printf("-%s\n", name_); }

  [[nodiscard]] const char* name() const { return name_; }

 private:
  const char* name_;
};
