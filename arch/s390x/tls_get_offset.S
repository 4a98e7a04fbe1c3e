/* What general-dynamic and local-dynamic code calls. It passes the index's distance from its GOT in
   %r2, and the GOT's address in %r12. */
#include "arch/asm.h"

PUBLIC_ROUTINE(__tls_get_offset)
	agr %r2, %r12
	jg bobbin_tls_offset
END(__tls_get_offset)
