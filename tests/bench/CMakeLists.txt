# The benchmarks are data: `bobbin bench` builds them, here and wherever Bobbin is installed.

file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/bobbin")
file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/share/bobbin/bench" SYMBOLIC)
install(DIRECTORY ./ DESTINATION share/bobbin/bench PATTERN CMakeLists.txt EXCLUDE)
