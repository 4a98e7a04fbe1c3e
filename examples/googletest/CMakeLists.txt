# An ordinary GoogleTest project: nothing in it knows of Bobbin. To run it on another target:
#
#   cmake -S . -B build --toolchain PREFIX/share/bobbin/toolchains/aarch64.cmake
#   cmake --build build
#   ctest --test-dir build
cmake_minimum_required(VERSION 4.4)
project(CounterExample LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)

# An installed GoogleTest is for this machine only, so it is built from its sources.
set(GOOGLETEST_SOURCES /usr/src/googletest CACHE PATH "Debian's package googletest puts them here")
set(BUILD_GMOCK OFF CACHE BOOL "")
set(INSTALL_GTEST OFF CACHE BOOL "")
add_subdirectory("${GOOGLETEST_SOURCES}" googletest EXCLUDE_FROM_ALL)

enable_testing()
include(GoogleTest)
add_executable(counter_test counter_test.cpp)
target_link_libraries(counter_test PRIVATE gtest_main)
gtest_discover_tests(counter_test DISCOVERY_TIMEOUT 60)
