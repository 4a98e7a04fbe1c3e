// JSON output. The library is slow to compile, so a command includes this in one small file.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace bobbin::toolchain {

using Json = nlohmann::ordered_json;

// Valid JSON whatever bytes the strings hold: what is not UTF-8 becomes U+FFFD.
inline std::string json_text(const Json& value, int indent = 2) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace bobbin::toolchain
