# Damaged files (docs/reliability.md). The loader's readers run on the host under sanitizers: with
# seeded damage as a test, and under libFuzzer, which needs clang-22, as the target `fuzz`.
if(NOT BUILD_TESTING)
  return()
endif()

set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(readers loader/headers.cpp loader/system_cache.cpp loader/versions.cpp rt/elf/symbols.cpp
            tests/unit/host_pool.cpp tests/fuzz/read_file.cpp)
list(TRANSFORM readers PREPEND "${PROJECT_SOURCE_DIR}/")
set(includes "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/arch/${BOBBIN_HOST}")
set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)

# Samples with every kind of table, and no code that runs when they are loaded.
set(samples "")
foreach(style gnu sysv)
  add_library(sample_${style} MODULE sample.c)
  target_link_options(sample_${style} PRIVATE -nostartfiles -s LINKER:--hash-style=${style}
                      LINKER:--default-symver)
  list(APPEND samples $<TARGET_FILE:sample_${style}>)
endforeach()
target_link_options(sample_gnu PRIVATE LINKER:-zpack-relative-relocs)
target_compile_options(sample_sysv PRIVATE -ftls-model=initial-exec)

add_executable(seeded_fuzz seeded.cpp ${readers})
target_include_directories(seeded_fuzz PRIVATE ${includes})
target_compile_options(seeded_fuzz PRIVATE ${sanitizers})
target_link_options(seeded_fuzz PRIVATE ${sanitizers})
target_link_libraries(seeded_fuzz PRIVATE bobbin_warnings)
add_test(NAME fuzz.readers COMMAND seeded_fuzz ${samples} /etc/ld.so.cache)

set(BOBBIN_FUZZ_SECONDS 300 CACHE STRING "How long the target `fuzz` runs")
list(TRANSFORM includes PREPEND -I)
add_custom_target(fuzz
  COMMAND clang++-22 -std=c++23 -O1 -g -fsanitize=fuzzer ${sanitizers} ${includes} ${readers} -o fuzzer
  COMMAND "${CMAKE_COMMAND}" -E make_directory corpus
  COMMAND "${CMAKE_COMMAND}" -E copy ${samples} /etc/ld.so.cache corpus
  COMMAND ./fuzzer corpus -timeout=10 -max_total_time=${BOBBIN_FUZZ_SECONDS} -print_final_stats=1
  DEPENDS sample_gnu sample_sysv USES_TERMINAL VERBATIM)

# The real loader, given real files with one fault each.
if(BOBBIN_HOST IN_LIST BOBBIN_BUILT_TARGETS)
  add_executable(damage damage.c)
  target_link_libraries(damage PRIVATE bobbin_warnings)
  add_executable(sample_program sample.c)
  target_link_options(sample_program PRIVATE -s)
  add_library(stop MODULE stop.c)

  # The quick form takes every `step`-th case. The long one, for the target `stress`, takes all.
  function(add_damage_test name step)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "FILE" "UNDER;GIVEN_TO")
    set(damage ${arg_UNDER} $<TARGET_FILE:damage> $<TARGET_FILE:${arg_FILE}>)
    add_test(NAME fuzz.${name} COMMAND ${damage} ${step} ${arg_GIVEN_TO})
    add_test(NAME long.fuzz.${name} COMMAND ${damage} 1 ${arg_GIVEN_TO} CONFIGURATIONS long)
  endfunction()

  set(loader "${PROJECT_BINARY_DIR}/lib/bobbin/${BOBBIN_HOST}/libbobbin.so")
  set(stopped --preload $<TARGET_FILE:stop>)
  add_damage_test(dlopen-gnu 9 FILE sample_gnu UNDER "${loader}")
  add_damage_test(dlopen-sysv 11 FILE sample_sysv UNDER "${loader}")
  add_damage_test(start 13 FILE sample_program GIVEN_TO "${loader}" ${stopped})
  add_damage_test(run 101 FILE sample_program
                  GIVEN_TO "${PROJECT_BINARY_DIR}/bin/bobbin" run ${stopped})
endif()
