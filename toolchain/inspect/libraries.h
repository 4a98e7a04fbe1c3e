// Finding libraries as a loader would, and the order in which it loads them.
#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "toolchain/driver/launch.h"
#include "toolchain/inspect/module.h"

namespace bobbin::toolchain::inspect {

using Modules = std::vector<const Module*>;

// The libraries of this machine that a program could load. Owns them, and reads each file once.
class Libraries {
 public:
  Libraries(const Module& program, Runtime runtime);

  const Module& program() const { return program_; }

  // `askers` are the module that names the library, the one that named that, and so on up to the
  // program. Null if there is no such library.
  const Module* find(const std::string& name, const Modules& askers);

 private:
  Strings folders_for(const Modules& askers) const;
  const Module* read(const fs::path& path);

  const Module& program_;
  Runtime runtime_;
  Strings system_folders_;
  std::map<fs::path, std::unique_ptr<Module>> by_file_;
  std::map<std::pair<std::string, Modules>, const Module*> answers_;
};

// The modules of one process.
class LinkMap {
 public:
  struct Missing {
    std::string name;
    const Module* asker;
    std::size_t position;  // how many modules were loaded before it
  };

  // Loads the program, the preloads, and all that they need.
  LinkMap(Libraries& libraries, const Strings& preloads);

  // Loads a library and all that it needs. Returns those, breadth first, new or not.
  Modules open(const Module& library);

  const Modules& loaded() const { return loaded_; }
  const std::vector<Missing>& missing() const { return missing_; }
  const Modules& needs_of(const Module* module) const { return needs_.at(module); }

 private:
  const Module* load(const std::string& name, const Module* asker);
  void add(const Module* module, const Module* asker);
  Modules with_needs(Modules queue);

  Libraries* libraries_;
  Modules loaded_;
  std::map<std::string, const Module*> by_name_;
  std::map<const Module*, const Module*> askers_;
  std::map<const Module*, Modules> needs_;
  std::vector<Missing> missing_;
};

inline bool among(const Modules& modules, const Module* module) {
  return std::find(modules.begin(), modules.end(), module) != modules.end();
}

// The libraries that LD_PRELOAD names.
Strings preloads_of_environment();

// Whether this is one of glibc's files, all of which libbobbin.so stands in for.
bool is_part_of_glibc(std::string_view file_name);

}  // namespace bobbin::toolchain::inspect
