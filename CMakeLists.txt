# The host's part of Bobbin: the command and the tests. The runtime is a project of its own (rt/),
# built once for each target. The build tree has the layout of an installed one.
cmake_minimum_required(VERSION 4.4)
project(Bobbin VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "A freestanding runtime for thread-local storage, with glibc's ABI")

set(least_GNU 16)
set(least_Clang 22)
if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS "${least_${CMAKE_CXX_COMPILER_ID}}")
  message(FATAL_ERROR "Bobbin needs GCC ${least_GNU} or Clang ${least_Clang}, but "
          "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}. Set CC and CXX, and use a "
          "new build folder.")
endif()

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE -O1)  # the command waits for compilers; a quick build matters more
include(cmake/Standards.cmake)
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
