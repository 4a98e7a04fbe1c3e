# The host's part of Bobbin: the command and the tests. The runtime is a project of its own (rt/),
# built once for each target. The build tree has the layout of an installed one.
cmake_minimum_required(VERSION 3.25)
project(Bobbin VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A freestanding runtime for thread-local storage, with glibc's ABI")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE -O1)  # the command waits for compilers; a quick build matters more
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(BUILD_TESTING "Build the tests, which need GoogleTest" ON)

include(cmake/Warnings.cmake)
include(cmake/Precompile.cmake)
include(cmake/Runtimes.cmake)

if(BUILD_TESTING)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
endif()

file(GLOB parts CONFIGURE_DEPENDS toolchain/CMakeLists.txt tests/*/CMakeLists.txt)
list(REVERSE parts)  # the tests refer to the command
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory("${folder}")
endforeach()

include(cmake/Packaging.cmake OPTIONAL)
