# The scenarios are data: `bobbin suite` builds them, here and wherever Bobbin is installed.

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/bobbin")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/share/bobbin/scenarios" SYMBOLIC)
install(DIRECTORY ./ DESTINATION share/bobbin/scenarios PATTERN CMakeLists.txt EXCLUDE)

if(BUILD_TESTING)
  foreach(target IN LISTS BOBBIN_BUILT_TARGETS)
    add_test(NAME scenarios.${target} COMMAND bobbin suite --arch ${target} --jobs 2)
    set_tests_properties(scenarios.${target} PROPERTIES
      ENVIRONMENT "BOBBIN_CACHE=${PROJECT_BINARY_DIR}/cache" COST 100 TIMEOUT 900)
  endforeach()
endif()
