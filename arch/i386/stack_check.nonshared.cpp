// A call into another library needs the GOT's address in %ebx. To spare every function with a
// canary from loading it, position-independent code calls this private copy instead.
extern "C" {

[[noreturn, gnu::visibility("default")]] void __stack_chk_fail();

[[noreturn, gnu::weak]] void __stack_chk_fail_local() { __stack_chk_fail(); }
}
