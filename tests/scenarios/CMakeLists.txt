# The scenarios are data: `bobbin suite` builds them, here and wherever Bobbin is installed.

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/bobbin")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/share/bobbin/scenarios" SYMBOLIC)
install(DIRECTORY ./ DESTINATION share/bobbin/scenarios PATTERN CMakeLists.txt EXCLUDE)

function(add_suite_test name)
  add_test(NAME scenarios.${name} COMMAND bobbin suite --jobs 2 ${ARGN})
  set_tests_properties(scenarios.${name} PROPERTIES
    ENVIRONMENT "BOBBIN_CACHE=${PROJECT_BINARY_DIR}/cache" COST 100 TIMEOUT 900)
endfunction()

if(BUILD_TESTING)
  foreach(target IN LISTS BOBBIN_BUILT_TARGETS)
    add_suite_test(${target} --arch ${target})
  endforeach()
  if(BOBBIN_HOST IN_LIST BOBBIN_BUILT_TARGETS)
    add_suite_test(checked --check)
  endif()
endif()
