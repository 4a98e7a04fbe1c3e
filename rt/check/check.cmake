# The checking runtime: lib/bobbin/<target>/check, which the command uses in place of its parent.
set(check_output "${BOBBIN_OUTPUT}/check")

# The shadow must lie where neither Linux nor QEMU puts anything.
if(CMAKE_SIZEOF_VOID_P EQUAL 4)
  set(shadow_offset 0x60000000)
else()
  set(shadow_offset 0x7fe00000)
endif()

sources_in(check_sources check)
list(FILTER check_sources EXCLUDE REGEX "/placement\\.cpp$")
add_objects(check ${check_sources})
target_compile_definitions(check PRIVATE BOBBIN_SHADOW_OFFSET=${shadow_offset})
target_compile_options(check PRIVATE -fsized-deallocation)

add_shared_runtime(shared_check $<TARGET_OBJECTS:check>)
set_target_properties(shared_check PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${check_output}")
target_link_options(shared_check PRIVATE LINKER:--wrap=memchr,--wrap=strlen,--wrap=strnlen)

add_objects(placement check/placement.cpp)
add_custom_command(OUTPUT "${check_output}/crti.o"
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_OBJECTS:placement> "${check_output}/crti.o"
  DEPENDS placement $<TARGET_OBJECTS:placement> VERBATIM)
add_custom_target(check_start_file ALL DEPENDS "${check_output}/crti.o")

# The rest of the link is the parent's.
file(MAKE_DIRECTORY "${check_output}")
foreach(name crt1.o Scrt1.o crtn.o bobbin.specs libbobbin_nonshared.a libpthread.a libdl.a librt.a
        libutil.a)
  file(CREATE_LINK "../${name}" "${check_output}/${name}" SYMBOLIC)
endforeach()
configure_file(link/shared.ld "${check_output}/libc.so" COPYONLY)
configure_file(link/shared.ld "${check_output}/libbobbin_c.so" COPYONLY)
configure_file(check/include/new "${check_output}/include/new" COPYONLY)
configure_file(check/include/bits/c++config.h "${check_output}/include/bits/c++config.h" COPYONLY)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS check/library_calls.cpp)
file(READ check/library_calls.cpp text)
string(REGEX MATCHALL "__wrap_[a-z]+" wrapped "${text}")
list(TRANSFORM wrapped REPLACE "__wrap_" "--wrap=")
list(JOIN wrapped "," wrapped)
configure_file(check/flags.in "${check_output}/flags" @ONLY)
