# The runtime under load and faults (docs/reliability.md). Each check has a quick form, which is an
# ordinary test, and a long one, which only `ctest -C long` sees. The target `stress` runs those.
#
# The programs are built by each target's ordinary compiler, like a user's.
set(bobbin "${PROJECT_BINARY_DIR}/bin/bobbin")
set(here "${CMAKE_CURRENT_SOURCE_DIR}")
file(GLOB headers CONFIGURE_DEPENDS *.h)
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/plugin.cpp$")
set(flags -std=c++23 -O1 -pthread -Wall -Wextra -Wconversion "-I${PROJECT_SOURCE_DIR}")
if(BOBBIN_WERROR)
  list(APPEND flags -Werror)
endif()

add_custom_target(stress COMMAND "${CMAKE_CTEST_COMMAND}" -C long -R "^long\\." --verbose
                  USES_TERMINAL VERBATIM)
add_dependencies(stress runtimes bobbin)

# The functions below use the `target`, `folder` and `compiler` of the loop at the end.
function(build output)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FROM;WITH")
  add_custom_command(OUTPUT "${folder}/${output}"
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} "${compiler}" ${flags} ${arg_FROM} ${arg_WITH}
            -o "${folder}/${output}"
    DEPENDS ${arg_FROM} ${headers} VERBATIM)
  set(outputs ${outputs} "${folder}/${output}" PARENT_SCOPE)
endfunction()

function(check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "COMMAND;QUICK;LONG")
  add_test(NAME stress.${target}.${name} COMMAND ${arg_COMMAND} ${arg_QUICK}
           WORKING_DIRECTORY "${folder}")
  add_test(NAME long.${target}.${name} COMMAND ${arg_COMMAND} ${arg_LONG}
           WORKING_DIRECTORY "${folder}" CONFIGURATIONS long)
  set_tests_properties(stress.${target}.${name} PROPERTIES TIMEOUT 120)
  set_tests_properties(long.${target}.${name} PROPERTIES TIMEOUT 1800)
endfunction()

foreach(target IN LISTS BOBBIN_BUILT_TARGETS)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}")
  file(MAKE_DIRECTORY "${folder}")
  set(outputs "")
  set(live 10000)
  if(target STREQUAL BOBBIN_HOST)
    set(compiler "${CMAKE_CXX_COMPILER}")
    set(run "${bobbin}" run ./stress)
    set(scale 00)
  else()
    # QEMU is slow to start a thread, and keeps memory of its own for each: a hundredth of the work.
    set(compiler ${BOBBIN_TRIPLE_${target}}-g++)
    # The child of a fork can inherit a held lock of GLib's slice allocator, which QEMU uses.
    set(run "${CMAKE_COMMAND}" -E env STRESS_EMULATED=1 G_SLICE=always-malloc
        "${bobbin}" run ./stress)
    set(scale "")
    set(live 2000)
  endif()

  foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    build(${stem}.o FROM "${source}" WITH -c)
  endforeach()
  set(objects ${outputs})
  build(stress FROM ${objects} WITH -rdynamic)
  set(plugin FROM "${here}/plugin.cpp" WITH -shared -fPIC)
  build(initial-exec.so ${plugin} -DBLOCK_SIZE=1000 -ftls-model=initial-exec)
  build(general.so ${plugin} -DBLOCK_SIZE=20000)
  build(huge.so ${plugin} -DBLOCK_SIZE=20000000)

  check(live COMMAND ${run} live QUICK 300 LONG ${live})
  check(joined COMMAND ${run} joined QUICK 300 LONG 10000${scale})
  check(detached COMMAND ${run} detached QUICK 300 LONG 10000${scale})
  check(dlopen COMMAND ${run} dlopen QUICK 150 LONG 1000${scale})
  check(destructors COMMAND ${run} destructors QUICK 200000 LONG 1000000)
  check(mix COMMAND ${run} mix QUICK 50 1 LONG 100${scale} 2)

  # Under QEMU, faults and limits would hit the emulator and not the runtime.
  if(target STREQUAL BOBBIN_HOST)
    set(runtime "${PROJECT_BINARY_DIR}/lib/bobbin/${target}")
    add_test(NAME stress.${target}.static-link WORKING_DIRECTORY "${folder}"
             COMMAND "${bobbin}" c++ -static --allow-missing ${objects} -o stress-static)
    check(faults COMMAND "${here}/faults.sh" "${runtime}/libbobbin.so" -- ./stress fault)
    check(static-faults COMMAND "${here}/faults.sh" ./stress-static fault-without-plugins)
    set_tests_properties(stress.${target}.static-link PROPERTIES FIXTURES_SETUP stress-static)
    set_tests_properties(stress.${target}.static-faults long.${target}.static-faults
                         PROPERTIES FIXTURES_REQUIRED stress-static)
    check(address-limit COMMAND "${here}/address-limit.sh" "${runtime}/libbobbin.so" ./stress
          QUICK 16 64 LONG 16 32 64 128 256 1024 4096)
  endif()

  add_custom_target(stress-programs-${target} ALL DEPENDS ${outputs})
  add_dependencies(stress stress-programs-${target})
endforeach()
