// The nifty counter. Every file that includes this header gets a `LoggerUser` ahead of its own
// statics. The first of those constructs the logger, and the last destroys it.
#pragma once

#include "../noisy.h"

const Noisy& logger();

static const struct LoggerUser {
  LoggerUser();
  ~LoggerUser();
} logger_user;
