# Most of the time that a file takes to compile goes on the standard headers, and the runtime is
# compiled seven times. A compiler cache does better, and is hindered by precompiled headers.
function(precompile_headers target)
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER)
    list(TRANSFORM ARGN REPLACE "(.+)" "$<$<COMPILE_LANGUAGE:CXX>:<\\1$<ANGLE-R>>")
    target_precompile_headers(${target} PRIVATE ${ARGN})
  endif()
endfunction()
