#!/usr/bin/env python3
"""Prints unicode_data.h: what the host's C.UTF-8 locale says of each character beyond ASCII.

Run it by hand to follow a new version of Unicode, and pass the result through clang-format.
"""

import ctypes
import itertools
import locale
from collections.abc import Callable, Iterable

CLASSES = "upper lower alpha digit xdigit space print graph blank cntrl punct alnum".split()
CODES = range(0x80, 0x110000)
LIBC = ctypes.CDLL("libc.so.6")


def kind_of(code: int) -> str:
    classes = " | ".join(f"_IS{name}" for name in CLASSES if getattr(LIBC, f"isw{name}")(code))
    return f"{{{classes or 0}, {LIBC.wcwidth(code)}}}"


def case_runs(change: Callable[[int], int]) -> list[str]:
    runs: list[tuple[int, int, int, int]] = []
    for code in CODES:
        distance = change(code) - code
        if distance == 0:
            continue
        first, last, step, before = runs[-1] if runs else (0, 0, 0, 0)
        if distance == before and code - last in ((1, 2) if first == last else (step,)):
            runs[-1] = (first, code, code - last, distance)
        else:
            runs.append((code, code, 1, distance))
    return [f"{{{a:#x}, {b - a}, {step}, {distance}}}" for a, b, step, distance in runs]


def print_array(declaration: str, items: Iterable[str]) -> None:
    print(f"inline constexpr {declaration}[] = {{{', '.join(items)}}};\n")


def main() -> None:
    locale.setlocale(locale.LC_CTYPE, "C.UTF-8")
    runs = [(next(codes), kind) for kind, codes in itertools.groupby(CODES, kind_of)]
    kinds = sorted({kind for _, kind in runs})
    print("// Written by write_unicode_data.py. unicode.h explains the tables.")
    print('#pragma once\n\n#include "rt/libc/locale/unicode.h"\n\nnamespace bobbin::locale {\n')
    print_array("Kind kKinds", kinds)
    print_array("std::uint32_t kKindRuns", (hex(code << 8 | kinds.index(k)) for code, k in runs))
    print_array("CaseRun kToLower", case_runs(LIBC.towlower))
    print_array("CaseRun kToUpper", case_runs(LIBC.towupper))
    print("}  // namespace bobbin::locale")


if __name__ == "__main__":
    main()
