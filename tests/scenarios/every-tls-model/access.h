// Each library compiles the same two accessors with another TLS model.
#pragma once

extern __thread int in_program, in_library;

int* program_variable(void) { return &in_program; }
int* library_variable(void) { return &in_library; }
