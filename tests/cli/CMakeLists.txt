# The bobbin command, used as a user would use it; and its pure parts, called directly.
if(NOT BUILD_TESTING)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cli_tests ${sources})
target_link_libraries(cli_tests PRIVATE bobbin_toolchain GTest::gtest_main)
target_compile_options(cli_tests PRIVATE -O0)  # they only wait for the command
target_compile_definitions(cli_tests PRIVATE
  BOBBIN_BUILD_FOLDER="${PROJECT_BINARY_DIR}" BOBBIN_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
precompile_headers(cli_tests filesystem gtest/gtest.h fmt/format.h nlohmann/json.hpp regex)
add_dependencies(cli_tests bobbin)
gtest_discover_tests(cli_tests TEST_PREFIX cli. DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                     PROPERTIES TIMEOUT 600)
