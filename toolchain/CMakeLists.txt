# The bobbin command: ordinary hosted C++. Each folder is one subcommand, but for these three:
#   support/  files, processes, text; knows nothing of Bobbin
#   cli/      how a subcommand declares itself; parsing and help
#   driver/   targets, compilers, and running a program on either runtime

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
find_package(Threads REQUIRED)
find_library(BOBBIN_ELF_LIBRARY elf REQUIRED)
find_library(BOBBIN_DW_LIBRARY dw REQUIRED)
find_library(BOBBIN_XXHASH_LIBRARY xxhash REQUIRED)
find_library(BOBBIN_RE2_LIBRARY NAMES libre2.a re2 REQUIRED)
find_path(BOBBIN_DTL_FOLDER dtl/dtl.hpp REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")

# Objects, not an archive: nothing refers to a subcommand, which registers itself.
add_library(bobbin_toolchain OBJECT ${sources})
target_compile_definitions(bobbin_toolchain PUBLIC BOBBIN_VERSION="${PROJECT_VERSION}")
target_include_directories(bobbin_toolchain PUBLIC "${PROJECT_SOURCE_DIR}")
target_include_directories(bobbin_toolchain SYSTEM PRIVATE "${BOBBIN_DTL_FOLDER}")
target_link_libraries(bobbin_toolchain PUBLIC
  bobbin_warnings CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json pugixml::pugixml
  Threads::Threads "${BOBBIN_ELF_LIBRARY}" "${BOBBIN_DW_LIBRARY}" "${BOBBIN_XXHASH_LIBRARY}"
  "${BOBBIN_RE2_LIBRARY}")
precompile_headers(bobbin_toolchain algorithm array chrono filesystem functional map memory optional
                   set span sstream string variant vector fmt/format.h)
# CLI11 takes long to optimise, and reads a dozen words.
set_source_files_properties(cli/parse.cpp PROPERTIES COMPILE_OPTIONS -O0
                            SKIP_PRECOMPILE_HEADERS ON)
# Debian's dtl has an error in a member of a template, which we never use.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(unused_members -Wno-template-body)
else()
  set(unused_members -fdelayed-template-parsing -Wno-delayed-template-parsing-in-cxx20)
endif()
set_source_files_properties(support/diff.cpp PROPERTIES COMPILE_OPTIONS "${unused_members}"
                            SKIP_PRECOMPILE_HEADERS ON)

add_executable(bobbin main.cpp)
target_link_libraries(bobbin PRIVATE bobbin_toolchain)
# The compiler is newer than Debian's libstdc++, on which a package must run.
target_link_options(bobbin PRIVATE -static-libstdc++)
set_target_properties(bobbin PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
install(TARGETS bobbin DESTINATION bin)

foreach(name bobbin-cc bobbin-c++)
  file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  file(CREATE_LINK bobbin "${PROJECT_BINARY_DIR}/bin/${name}" SYMBOLIC)
  install(FILES "${PROJECT_BINARY_DIR}/bin/${name}" DESTINATION bin)
endforeach()
