# The pure parts of the runtime, tested on the host. A test names the runtime's .cpp files that it
# needs on a line `// sources: rt/a.cpp rt/b.cpp`.
if(NOT BUILD_TESTING)
  return()
endif()

file(GLOB tests CONFIGURE_DEPENDS *_test.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tests})
set(sources "")
foreach(test IN LISTS tests)
  file(STRINGS "${test}" lines REGEX "^// sources: ")
  string(REGEX MATCHALL "[^ ;]+\\.cpp" named "${lines}")
  list(APPEND sources ${named})
endforeach()
list(REMOVE_DUPLICATES sources)
list(TRANSFORM sources PREPEND "${PROJECT_SOURCE_DIR}/")

add_executable(unit_tests ${tests} ${sources})
target_include_directories(unit_tests PRIVATE "${PROJECT_SOURCE_DIR}"
                           "${PROJECT_SOURCE_DIR}/arch/${BOBBIN_HOST}")
target_link_libraries(unit_tests PRIVATE GTest::gtest_main bobbin_warnings)
precompile_headers(unit_tests gtest/gtest.h random)
gtest_discover_tests(unit_tests TEST_PREFIX unit. DISCOVERY_MODE PRE_TEST)
