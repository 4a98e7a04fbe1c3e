# All of Bobbin is C++23 and C23. The runtime keeps to the part that gcc 12 knows, because that is
# the version of Debian's cross compilers, which build it for the other targets.
set(CMAKE_C_STANDARD 23)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # there are none, and looking would read each file twice
