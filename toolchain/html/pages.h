// The pages that --html writes.
#pragma once

#include <string>

namespace bobbin::toolchain {

struct SuiteResults;
namespace inspect {
class Inspection;
}
namespace trace {
struct Trace;
}

namespace html {

std::string inspection_page(const inspect::Inspection& inspection);
std::string suite_page(const SuiteResults& suite);
std::string trace_page(const trace::Trace& trace);

}  // namespace html
}  // namespace bobbin::toolchain
