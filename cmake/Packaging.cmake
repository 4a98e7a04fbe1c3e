# What an installation has besides the command and the runtimes, and the packages that cpack makes.
# Each file is made in the build tree, at the place that it has when installed.
include(CMakePackageConfigHelpers)
set(templates "${CMAKE_CURRENT_LIST_DIR}/installed")
set(share "${PROJECT_BINARY_DIR}/share")

foreach(target IN LISTS BOBBIN_BUILT_TARGETS)
  set(triple ${BOBBIN_TRIPLE_${target}})
  string(REGEX REPLACE "-.*" "" processor ${triple})
  set(file "${share}/bobbin/toolchains/${target}.cmake")
  configure_file("${templates}/toolchain.cmake.in" "${file}" @ONLY)
  install(FILES "${file}" DESTINATION share/bobbin/toolchains)
  if(NOT target STREQUAL BOBBIN_HOST)
    string(REPLACE "_" "-" package g++-${triple})
    list(APPEND cross_compilers ${package})
  endif()
endforeach()

set(config "${PROJECT_BINARY_DIR}/lib/cmake/Bobbin")
configure_file("${templates}/BobbinConfig.cmake.in" "${config}/BobbinConfig.cmake" @ONLY)
write_basic_package_version_file("${config}/BobbinConfigVersion.cmake"
                                 COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(DIRECTORY "${config}" DESTINATION lib/cmake)

# Installs what `bobbin ARGN` prints as share/FOLDER/NAME.
function(install_output_of folder name)
  set(file "${share}/${folder}/${name}")
  file(MAKE_DIRECTORY "${share}/${folder}")
  add_custom_command(OUTPUT "${file}" COMMAND bobbin ${ARGN} > "${file}" DEPENDS bobbin VERBATIM)
  add_custom_target(bobbin-${ARGV2} ALL DEPENDS "${file}")
  install(FILES "${file}" DESTINATION "share/${folder}")
endfunction()
install_output_of(man/man1 bobbin.1 manual)
install_output_of(bash-completion/completions bobbin completion bash)

configure_file(toolchain/gdb/bobbin.py "${share}/bobbin/gdb/bobbin.py" COPYONLY)
install(FILES "${share}/bobbin/gdb/bobbin.py" DESTINATION share/bobbin/gdb)

install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/bobbin OPTIONAL)
install(FILES LICENSE DESTINATION share/doc/bobbin RENAME copyright)
install(DIRECTORY docs examples DESTINATION share/doc/bobbin)
# The pages link to these programs, by their paths in the checkout.
install(DIRECTORY tests/pitfalls DESTINATION share/doc/bobbin/tests)
file(MAKE_DIRECTORY "${share}/doc/bobbin/tests")
foreach(name scenarios bench)
  file(CREATE_LINK ../../../bobbin/${name} "${share}/doc/bobbin/tests/${name}" SYMBOLIC)
  install(FILES "${share}/doc/bobbin/tests/${name}" DESTINATION share/doc/bobbin/tests)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME bobbin)
set(CPACK_PACKAGE_CONTACT "The Bobbin project")
set(CPACK_PACKAGE_FILE_NAME bobbin-${PROJECT_VERSION}-${BOBBIN_HOST})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Builds and runs C and C++ programs on a small runtime for threads and
thread-local storage, beside glibc, natively and under QEMU.")
# Listed here because dpkg-shlibdeps cannot tell that each libbobbin.so needs nothing.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++ (>= 4:12), libc6 (>= 2.36), libstdc++6 (>= 12), libdw1, \
libelf1, libfmt9, libpugixml1v5, libxxhash0")
list(JOIN cross_compilers ", " cross_compilers)
if(cross_compilers)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS qemu-user)
  string(PREPEND cross_compilers ", ")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "clang, lld, mold, cmake, gdb${cross_compilers}")
include(CPack)
