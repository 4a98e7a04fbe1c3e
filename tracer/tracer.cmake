# The libraries that `bobbin trace` preloads. They are linked against nothing: whichever C library
# the process has answers their few imports.
sources_in(tracer_sources "${root}/tracer")
list(REMOVE_ITEM tracer_sources "${root}/tracer/heap.cpp")
add_objects(tracer ${tracer_sources} "${port}/kernel.S")  # some ports make system calls there
add_objects(tracer_heap "${root}/tracer/heap.cpp")
target_compile_options(tracer_heap PRIVATE -fsized-deallocation)

add_library(bobbin-trace SHARED $<TARGET_OBJECTS:tracer>)
add_library(bobbin-trace-heap SHARED $<TARGET_OBJECTS:tracer> $<TARGET_OBJECTS:tracer_heap>)
foreach(name bobbin-trace bobbin-trace-heap)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE C)
  target_link_options(${name} PRIVATE -nostdlib LINKER:-znow,-zrelro)
  target_link_libraries(${name} PRIVATE gcc)
endforeach()
