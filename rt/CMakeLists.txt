# The runtime for one target. cmake/Runtimes.cmake sets BOBBIN_TARGET and BOBBIN_OUTPUT.
#
# Most sources are compiled once and go into both forms of the runtime:
#
#   libbobbin.a    the common objects, rt/static and rt/nonshared
#   libbobbin.so   the common objects and loader/; programs also link rt/nonshared
cmake_minimum_required(VERSION 4.4)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(BobbinRuntime LANGUAGES C CXX ASM)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
set(port "${root}/arch/${BOBBIN_TARGET}")
include("${root}/cmake/Standards.cmake")
include("${root}/cmake/Warnings.cmake")
include("${root}/cmake/Precompile.cmake")

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${BOBBIN_OUTPUT}")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${BOBBIN_OUTPUT}")

add_library(freestanding INTERFACE)
target_link_libraries(freestanding INTERFACE bobbin_warnings)
target_include_directories(freestanding INTERFACE "${root}" "${port}")
# __NO_INLINE__ keeps the system's headers from defining the functions that we define.
target_compile_definitions(freestanding INTERFACE __NO_INLINE__)
# We stand on no library, but -ffreestanding would also hide the declarations of the one that we
# implement. -fno-builtin is the rest of it: no call is assumed to mean anything, or made of a loop.
target_compile_options(freestanding INTERFACE
  -O2 -g$<TARGET_PROPERTY:BOBBIN_DEBUG_LEVEL> -fPIC -fno-builtin -fvisibility=hidden -ftls-model=initial-exec
  -ffunction-sections -fdata-sections -U_FORTIFY_SOURCE "-ffile-prefix-map=${root}/="
  -fno-stack-protector          # the canary is near a thread pointer that we have yet to set
  -fasynchronous-unwind-tables  # exceptions and cancellation pass through our frames
  $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions -fno-rtti -fno-threadsafe-statics>
  $<$<COMPILE_LANGUAGE:C>:-fexceptions>
  $<$<COMPILE_LANGUAGE:ASM>:-Wa,--noexecstack>)
include("${port}/port.cmake" OPTIONAL)

function(sources_in result)
  list(TRANSFORM ARGN APPEND "/*.[cS]" OUTPUT_VARIABLE c_and_assembly)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE cxx)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${c_and_assembly} ${cxx})
  set(${result} ${found} PARENT_SCOPE)
endfunction()

function(add_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_link_libraries(${name} PRIVATE freestanding)
  list(LENGTH ARGN count)
  if(count GREATER 6)
    precompile_headers(${name} algorithm array atomic bit optional span string_view utility)
  endif()
endfunction()

# A port's files are common, unless their names say which form they are for.
sources_in(port_sources "${port}")
file(GLOB port_shared CONFIGURE_DEPENDS "${port}/*.shared.*")
file(GLOB port_static CONFIGURE_DEPENDS "${port}/*.static.*")
file(GLOB port_nonshared CONFIGURE_DEPENDS "${port}/*.nonshared.*")
list(REMOVE_ITEM port_sources "${port}/start.S" ${port_shared} ${port_static} ${port_nonshared})

sources_in(core kernel elf tls thread sync heap process)
sources_in(library libc)
set(common ${core} ${library})
add_objects(core ${core} ${port_sources})
add_objects(library ${library})
# Types and variables are for the core, which people step through and the gdb script reads. Line
# numbers do for the rest, which keeps the archive small and quick to link.
set_target_properties(library PROPERTIES BOBBIN_DEBUG_LEVEL 1)
set(common_objects $<TARGET_OBJECTS:core> $<TARGET_OBJECTS:library>)

# Every static program carries the files below, and a "hello" must stay under 40,000 bytes. The
# first group runs once, or spends its time in the kernel.
set_source_files_properties(
  elf/relocations.cpp kernel/fatal.cpp kernel/memory.cpp kernel/pool.cpp process/exit.cpp process/start.cpp
  static/start.cpp thread/main_thread.cpp tls/mapping.cpp tls/registry.cpp
  libc/stdio/stream_list.cpp libc/locale/wcrtomb.cpp libc/string/strerror.cpp
  libc/string/strerrorname.cpp PROPERTIES COMPILE_OPTIONS -Os SKIP_PRECOMPILE_HEADERS ON)
# These call none of the program's code and are never cancelled, so nothing unwinds through them.
set_property(SOURCE elf/relocations.cpp thread/main_thread.cpp kernel/memory.cpp
  kernel/pool.cpp tls/mapping.cpp tls/registry.cpp libc/string/strerror.cpp libc/string/strerrorname.cpp
  APPEND PROPERTY COMPILE_OPTIONS -fno-asynchronous-unwind-tables -fno-unwind-tables)
# This group must be quick, and only does without padding and duplicated code. A precompiled header
# would bring back the options that it was made with.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(compact -fno-align-functions -fno-align-jumps -fno-align-loops -fno-align-labels
    -fno-reorder-blocks-and-partition -freorder-blocks-algorithm=simple -fno-shrink-wrap
    -fno-partial-inlining -fno-inline-functions -fno-thread-jumps -fno-tree-pre -fno-tree-vectorize
    -fno-jump-tables)
  set_source_files_properties(
    thread/cancel.cpp tls/module.cpp
    libc/number/decimal.cpp libc/number/natural.cpp
    libc/stdio/format.cpp libc/stdio/number_text.cpp libc/stdio/printf.cpp libc/stdio/stream.cpp
    PROPERTIES COMPILE_OPTIONS "${compact}" SKIP_PRECOMPILE_HEADERS ON)
endif()

# The variables of these are small, and every process touches them. In .data they share a page,
# since no large array comes between them.
file(GLOB starting kernel/*.cpp process/*.cpp static/*.cpp tls/*.cpp libc/string/*.cpp)
set_property(SOURCE ${starting} APPEND PROPERTY COMPILE_OPTIONS -fno-zero-initialized-in-bss)

# The system's headers rename a function whose arguments depend on the width of off_t or time_t
# (open64, __clock_gettime64). Compiling its file once for each width gives every name.
function(add_width name pattern)
  list(FILTER common INCLUDE REGEX "${pattern}")
  if(common)
    add_objects(${name} ${common})
    target_compile_definitions(${name} PRIVATE ${ARGN})
    set_target_properties(${name} PROPERTIES BOBBIN_DEBUG_LEVEL 1)
    set(common_objects ${common_objects} $<TARGET_OBJECTS:${name}> PARENT_SCOPE)
  endif()
endfunction()
add_width(large_files "\\.lfs\\.cpp$" _FILE_OFFSET_BITS=64)
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  add_width(wide_times "\\.(lfs|time)\\.cpp$" _FILE_OFFSET_BITS=64 _TIME_BITS=64)
endif()

sources_in(nonshared nonshared)
add_objects(nonshared ${nonshared} ${port_nonshared})
add_library(bobbin_nonshared STATIC $<TARGET_OBJECTS:nonshared>)

sources_in(static static)
add_objects(static ${static} ${port_static})
add_library(archive STATIC ${common_objects} $<TARGET_OBJECTS:static> $<TARGET_OBJECTS:nonshared>)

sources_in(loader "${root}/loader")
list(FILTER loader EXCLUDE REGEX "\\.stub\\.cpp$")
add_objects(loader ${loader} ${port_shared})
add_objects(start "${port}/start.S")

# Links an interpreter and C library from ARGN, the loader and the common objects. Of two weak
# definitions, the first wins.
function(add_shared_runtime name)
  set(replaceable "${PROJECT_SOURCE_DIR}/link/replaceable.list")
  set(layout "${PROJECT_SOURCE_DIR}/link/layout.ld")
  add_library(${name} SHARED ${ARGN} $<TARGET_OBJECTS:start> $<TARGET_OBJECTS:loader>
              ${common_objects})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME bobbin NO_SONAME ON LINKER_LANGUAGE C
                        LINK_DEPENDS "${replaceable};${layout}")
  target_link_options(${name} PRIVATE -nostdlib
    LINKER:-soname=libc.so.6,--entry=_start,--no-undefined,--gc-sections,-O1,-znow,-zrelro
    LINKER:-znoseparate-code,--hash-style=gnu "SHELL:-T \"${layout}\""
    LINKER:--dynamic-list-data "SHELL:-Xlinker \"--dynamic-list=${replaceable}\"")
  target_link_libraries(${name} PRIVATE gcc)
endfunction()
set(CMAKE_CXX_IMPLICIT_LINK_LIBRARIES "")
add_shared_runtime(shared)
set_target_properties(archive PROPERTIES OUTPUT_NAME bobbin)

# The interpreter that maps the runtime near the program: see loader/near.h.
file(STRINGS "${port}/target.h" near_calls REGEX "near_calls = true")
if(near_calls)
  set(layout "${PROJECT_SOURCE_DIR}/link/stub.ld")
  add_objects(stub_objects "${root}/loader/near.stub.cpp" "${root}/loader/headers.cpp" kernel/fatal.cpp)
  target_compile_options(stub_objects PRIVATE -fno-asynchronous-unwind-tables)
  add_library(stub SHARED $<TARGET_OBJECTS:start> $<TARGET_OBJECTS:stub_objects>)
  set_target_properties(stub PROPERTIES PREFIX near-lib OUTPUT_NAME bobbin NO_SONAME ON
                        LINKER_LANGUAGE C LINK_DEPENDS "${layout}")
  target_link_options(stub PRIVATE -nostdlib "SHELL:-T \"${layout}\""
    LINKER:--entry=_start,--no-undefined,--gc-sections,--build-id=none,-Bsymbolic)
endif()

# The files that a compiler driver adds to every link. One crt1.o serves every kind of program, and
# crti.o and crtn.o are empty, since constructors are found through .init_array.
add_objects(crt1 link/crt1.cpp)
add_objects(empty link/empty.S)
set(start_files crt1.o Scrt1.o rcrt1.o crti.o crtn.o)
list(TRANSFORM start_files PREPEND "${BOBBIN_OUTPUT}/")
add_custom_command(OUTPUT ${start_files} WORKING_DIRECTORY "${BOBBIN_OUTPUT}"
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib $<TARGET_OBJECTS:start> $<TARGET_OBJECTS:crt1> -o crt1.o
  COMMAND ${CMAKE_COMMAND} -E copy crt1.o Scrt1.o
  COMMAND ${CMAKE_COMMAND} -E copy crt1.o rcrt1.o
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:empty> crti.o
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:empty> crtn.o
  DEPENDS start crt1 empty $<TARGET_OBJECTS:start> $<TARGET_OBJECTS:crt1> VERBATIM)
add_custom_target(start_files ALL DEPENDS ${start_files})

configure_file(link/bobbin.specs "${BOBBIN_OUTPUT}/bobbin.specs" @ONLY)  # a port may set port_libraries
configure_file(link/constants.ld "${BOBBIN_OUTPUT}/constants.ld" COPYONLY)
configure_file(link/static.ld "${BOBBIN_OUTPUT}/libc.a" COPYONLY)
configure_file(link/shared.ld "${BOBBIN_OUTPUT}/libc.so" COPYONLY)
configure_file(link/static.ld "${BOBBIN_OUTPUT}/libbobbin_c.a" COPYONLY)
configure_file(link/shared.ld "${BOBBIN_OUTPUT}/libbobbin_c.so" COPYONLY)
foreach(name pthread dl rt util)  # once libraries of their own, now parts of the C library
  file(CONFIGURE OUTPUT "${BOBBIN_OUTPUT}/lib${name}.a" CONTENT "!<arch>\n")
endforeach()

include("${root}/tracer/tracer.cmake" OPTIONAL)
include(check/check.cmake OPTIONAL)
