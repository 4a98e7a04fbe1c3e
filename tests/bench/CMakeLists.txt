# The benchmarks are data: `bobbin bench` builds them, here and wherever Bobbin is installed.

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/bobbin")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/share/bobbin/bench" SYMBOLIC)
install(DIRECTORY ./ DESTINATION share/bobbin/bench PATTERN CMakeLists.txt EXCLUDE)

# That they build and run, not how fast.
if(BUILD_TESTING)
  add_test(NAME bench.runs COMMAND bobbin bench --rounds 1 key-get tls-general start-static)
  set_tests_properties(bench.runs PROPERTIES PASS_REGULAR_EXPRESSION "mean of 3 of the 14"
                       FAIL_REGULAR_EXPRESSION "failed")
endif()
