# Programs in the form of scenarios that break the rules on purpose, which a scenario never does.
if(BUILD_TESTING)
  add_test(NAME misuse COMMAND bobbin suite --scenarios "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(misuse PROPERTIES ENVIRONMENT "BOBBIN_CACHE=${PROJECT_BINARY_DIR}/cache")
endif()
