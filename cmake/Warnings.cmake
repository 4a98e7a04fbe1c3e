# The warnings for all of Bobbin's code. CI makes them errors.
option(BOBBIN_WERROR "Treat warnings as errors" OFF)
add_library(bobbin_warnings INTERFACE)
target_compile_options(bobbin_warnings INTERFACE -Wall -Wextra -Wconversion
                       $<$<BOOL:${BOBBIN_WERROR}>:-Werror>)
