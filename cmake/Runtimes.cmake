# Builds rt/ into lib/bobbin/<target> for each target whose compiler is installed.
#
# Sets BOBBIN_HOST, BOBBIN_BUILT_TARGETS and BOBBIN_TRIPLE_<target>, and adds the targets
# `runtime-<target>` and `runtimes`.
include(ExternalProject)
set(BOBBIN_TARGETS all CACHE STRING "The targets to build a runtime for, or 'all'")

file(GLOB facts CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/arch/*/target.h")
set(BOBBIN_BUILT_TARGETS "")
add_custom_target(runtimes ALL)

foreach(file IN LISTS facts)
  string(REGEX REPLACE ".*/([^/]+)/target.h" "\\1" target "${file}")
  file(STRINGS "${file}" line REGEX "\\.triple")
  string(REGEX REPLACE ".*\"(.*)\".*" "\\1" triple "${line}")
  set(BOBBIN_TRIPLE_${target} ${triple})

  if(triple MATCHES "^${CMAKE_SYSTEM_PROCESSOR}-")
    set(BOBBIN_HOST ${target})
    set(c "${CMAKE_C_COMPILER}")
    set(cxx "${CMAKE_CXX_COMPILER}")
  else()
    unset(c)
    unset(cxx)
    find_program(c ${triple}-gcc NO_CACHE)
    find_program(cxx ${triple}-g++ NO_CACHE)
  endif()
  if(NOT (BOBBIN_TARGETS STREQUAL "all" OR target IN_LIST BOBBIN_TARGETS)
     OR NOT EXISTS "${PROJECT_SOURCE_DIR}/arch/${target}/port.h")
    continue()
  elseif(NOT c OR NOT cxx)
    message(STATUS "No runtime for ${target}: ${triple}-g++ is not installed")
    continue()
  endif()

  set(output "${PROJECT_BINARY_DIR}/lib/bobbin/${target}")
  ExternalProject_Add(runtime-${target}
    SOURCE_DIR "${PROJECT_SOURCE_DIR}/rt"
    BINARY_DIR "${PROJECT_BINARY_DIR}/runtime-${target}"
    PREFIX "${PROJECT_BINARY_DIR}/CMakeFiles/runtimes"
    CMAKE_ARGS --log-level=WARNING -Wno-unused-cli -DCMAKE_SYSTEM_NAME=Linux
               "-DCMAKE_C_COMPILER=${c}" "-DCMAKE_ASM_COMPILER=${c}" "-DCMAKE_CXX_COMPILER=${cxx}"
               "-DCMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}"
               -DBOBBIN_TARGET=${target} -DBOBBIN_WERROR=${BOBBIN_WERROR}
               "-DBOBBIN_OUTPUT=${output}"
    BUILD_ALWAYS ON
    INSTALL_COMMAND "")
  add_dependencies(runtimes runtime-${target})
  install(DIRECTORY "${output}" DESTINATION lib/bobbin USE_SOURCE_PERMISSIONS)
  list(APPEND BOBBIN_BUILT_TARGETS ${target})
endforeach()
