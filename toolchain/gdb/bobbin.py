"""gdb commands for the thread-local storage of a program on Bobbin. docs/gdb.md is the manual.

A TLS symbol's value is only an offset into its module's block. To find the block, gdb asks glibc's
libthread_db, which knows nothing of Bobbin. This script reads the runtime's own records instead:

    the thread's id -> its Area -> dtv[module id] + the symbol's value

The layout of those records comes from the runtime's debug information, so nothing here depends on
the target. No code runs in the program, so a core file serves as well as a process.
"""

import functools
import os
import re
import subprocess
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import cast

import gdb

RUNTIME = "libbobbin.so"

# The runtime's records


def executed_file() -> str:
    space = gdb.current_progspace()
    return (space.filename if space else None) or ""


def runtime_variable(name: str) -> gdb.Value | None:
    symbol = gdb.lookup_global_symbol(name) or gdb.lookup_static_symbol(name)
    return symbol.value() if symbol else None


def items_of(vector: gdb.Value) -> list[gdb.Value]:
    """The contents of a kernel::Vector."""
    return [vector["items_"][i] for i in range(int(vector["size_"]))]


def selected_thread() -> gdb.Value:
    """The thread::Thread of the thread that gdb has selected."""
    selected = gdb.selected_thread()
    if not selected:
        raise gdb.GdbError("The program is not running.")
    registry = runtime_variable("bobbin::tls::registry")
    if registry is None:
        raise gdb.GdbError("The program is not on Bobbin, or the runtime in it has been stripped.")
    thread_type = gdb.lookup_type("bobbin::thread::Thread")
    area = registry["areas"]["first_"]
    while area:
        thread = area.cast(thread_type.pointer()).dereference()
        if int(thread["id"].address.cast(gdb.lookup_type("int").pointer())[0]) == selected.ptid[1]:
            return thread
        area = area["registered"]["next"]
    raise gdb.GdbError("Bobbin has not set up this thread yet.")


def path_of(library: gdb.Value) -> str:
    """The file of a loader::Library. The program has no name if the kernel has mapped it."""
    found_by_gdb = gdb.solib_name(int(library["l_ld"]))  # perhaps in a sysroot
    return found_by_gdb or library["absolute_path"].string() or executed_file()


def objfiles_at(path: str) -> list[gdb.Objfile]:
    """What gdb has read for a file: the file itself, and any separate debug information."""
    real = os.path.realpath(path)
    return [
        objfile
        for objfile in gdb.objfiles()
        if os.path.realpath(str((objfile.owner or objfile).filename)) == real
    ]


def blocks() -> Iterator[tuple[str, int]]:
    """The file and the address of each of the selected thread's TLS blocks, in load order."""
    dtv = selected_thread()["dtv"]
    libraries = runtime_variable("bobbin::loader::libraries")
    if libraries is None:  # a static program is module 1
        modules = [(executed_file(), 1)]
    else:
        loaded = items_of(libraries["loaded"])
        modules = [(path_of(each), int(each["tls"]["id"])) for each in loaded]
    return ((path, int(dtv[module])) for path, module in modules if module and dtv[module])


# Variables. gdb can list no TLS symbols, so readelf gives names and offsets, and gdb the types.


@dataclass(frozen=True)
class Variable:
    name: str
    offset: int
    size: int
    source: str  # the file of a variable with internal linkage, or empty
    unique: bool  # of all the modules that define it, only the first counts


SYMBOL = re.compile(r" *\d+: (\w+) +(\w+) (TLS|FILE) +(\w+) +\w+ +(?:\d+|ABS) ([^@]*)")


def untagged(name: str) -> str:
    """As the source has it: libstdc++ tags whatever has a std::string in its type."""
    return re.sub(r"\[abi:\w+\]", "", name)


@functools.cache
def variables_in(objfile: gdb.Objfile) -> list[Variable]:
    command = ["readelf", "--syms", "--wide", "--demangle", "--", str(objfile.filename)]
    table = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if table.returncode != 0:
        raise gdb.GdbError(table.stderr.strip())
    found = []
    source = ""
    is_runtime = os.path.basename(str(objfile.filename)) == RUNTIME
    for match in filter(None, map(SYMBOL.match, table.stdout.splitlines())):
        value, size, kind, binding, name = match.groups()
        name = untagged(name)
        private = name != "errno" if is_runtime else name.startswith("bobbin::")
        if kind == "FILE":  # precedes that file's local symbols
            source = name
        elif size != "0" and not private:
            file = source if binding == "LOCAL" else ""
            found.append(Variable(name, int(value, 16), int(size, 0), file, binding == "UNIQUE"))
    return found


def symbols_named(name: str, objfile: gdb.Objfile) -> list[gdb.Symbol]:
    symbols = [objfile.lookup_global_symbol(name), *gdb.lookup_static_symbols(name)]
    return [symbol for symbol in symbols if symbol and symbol.symtab.objfile == objfile]


def symbols_inside(function: gdb.Symbol, name: str) -> Iterator[gdb.Symbol]:
    """A function's variables of that name. gdb finds a nested scope only by an address in it."""
    body = gdb.block_for_pc(int(function.value().address))
    for line in function.symtab.linetable():
        scope = gdb.block_for_pc(line.pc) if body and body.start <= line.pc < body.end else None
        while scope and not scope.is_static:
            symbols = cast(Iterable[gdb.Symbol], scope)  # gdb's type stubs omit this
            yield from (symbol for symbol in symbols if symbol.name == name)
            scope = scope.superblock


def type_of(variable: Variable, objfile: gdb.Objfile) -> gdb.Type | None:
    symbols = symbols_named(variable.name, objfile)
    scope, _, last = variable.name.rpartition("::")
    if scope and not symbols:
        for function in symbols_named(scope, objfile):
            if function.is_function:
                symbols += symbols_inside(function, last)
    # Several source files may each have a static variable of this name.
    symbols.sort(key=lambda symbol: os.path.basename(symbol.symtab.filename) != variable.source)
    types = (symbol.type for symbol in symbols)
    return next((each for each in types if each and each.sizeof == variable.size), None)


@dataclass(frozen=True)
class Instance:
    """One thread's copy of a variable."""

    variable: Variable
    objfile: gdb.Objfile
    address: int

    def value(self) -> gdb.Value:
        """Without debug information, it is an array of bytes."""
        kind = type_of(self.variable, self.objfile)
        kind = kind or gdb.lookup_type("unsigned char").array(self.variable.size - 1)
        return gdb.Value(self.address).cast(kind.pointer()).dereference()

    def text(self) -> str:
        try:
            if type_of(self.variable, self.objfile):
                return str(self.value())
            return "bytes " + self.value().format_string(format="x")
        except gdb.error as error:  # too large to print, for one
            return f"<{error}>"


def instances() -> Iterator[tuple[str, Instance]]:
    """Each variable of the selected thread, with the path of its module."""
    unique: set[str] = set()
    for path, block in blocks():
        objfiles = sorted(objfiles_at(path), key=lambda each: each.owner is not None)
        if not objfiles:
            print(f"warning: {path} has TLS, but gdb has not read that file.")
        # A variable may be in both symbol tables, and in the separate debug information too.
        found = {
            (variable.offset, variable.name): Instance(variable, objfile, block + variable.offset)
            for objfile in objfiles
            for variable in variables_in(objfile)
            if not (variable.unique and variable.name in unique)
        }
        unique.update(each.variable.name for each in found.values() if each.variable.unique)
        yield from ((path, found[place]) for place in sorted(found))


# Reports


def code_at(function: gdb.Value) -> str:
    """Such as '0x401136 <release(void*)>'."""
    return function.format_string(symbols=True) if function else "none"


def show_variables(pattern: str) -> None:
    """Print the selected thread's thread_local variables.
    Usage: bobbin tls [TEXT]
    With TEXT, only those whose names contain it."""
    last = None
    for path, instance in instances():
        if pattern in instance.variable.name:
            if path != last:
                print(f"{os.path.basename(path)}:")
            last = path
            print(f"  {instance.address:#x}  {instance.variable.name} = {instance.text()}")
    if last is None:
        print("No thread_local variables.")


def show_destructors(_: str) -> None:
    """Print the selected thread's pending thread_local destructors, in the order they will run."""
    pending = items_of(selected_thread()["destructors"]["pending_"])
    names = {instance.address: instance.variable.name for _, instance in instances()}
    for number, entry in enumerate(reversed(pending), 1):
        address = int(entry["object"])
        name = names.get(address, f"{address:#x}")
        library = entry["library"]
        pin = f", keeps {os.path.basename(path_of(library))} loaded" if library else ""
        print(f"{number}. {name}: {code_at(entry['function'])}{pin}")
    if not pending:
        print("No pending destructors.")


def show_keys(_: str) -> None:
    """Print every pthread key, with its value in the selected thread and its destructor."""
    slots = items_of(selected_thread()["keys"]["slots_"])
    # A static program that uses no key has no table.
    table = runtime_variable("bobbin::thread::(anonymous namespace)::table")
    entries = [] if table is None else [table["entries_"][i] for i in range(int(table["end_"]))]
    # rt/thread/key_table.h explains generations.
    keys = [(key, entry) for key, entry in enumerate(entries) if int(entry["generation"]) % 2]
    for key, entry in keys:
        is_set = key < len(slots) and slots[key]["generation"] == entry["generation"]
        value = int(slots[key]["value"]) if is_set else 0
        print(f"key {key} = {value:#x}, destructor {code_at(entry['destructor'])}")
    if not keys:
        print("No keys.")


class Report(gdb.Command):
    def __init__(self, name: str, show: Callable[[str], None]) -> None:
        self.__doc__ = re.sub(r"\n +", "\n", show.__doc__ or "")  # gdb's `help` prints this
        self.show = show
        super().__init__(f"bobbin {name}", gdb.COMMAND_DATA)

    def invoke(self, argument: str, from_tty: bool) -> None:
        self.show(argument)


class Prefix(gdb.Command):
    """Show the thread-local storage of a program on Bobbin."""

    def __init__(self) -> None:
        super().__init__("bobbin", gdb.COMMAND_DATA, gdb.COMPLETE_COMMAND, True)


class TlsFunction(gdb.Function):
    """$tls("NAME") is the selected thread's copy of a thread_local variable.
    $tls("NAME", "FILE") chooses among several, by the name of a module or of a source file."""

    def __init__(self) -> None:
        super().__init__("tls")

    def invoke(self, *arguments: gdb.Value) -> gdb.Value:
        if len(arguments) not in (1, 2):
            raise gdb.GdbError('Usage: $tls("NAME") or $tls("NAME", "FILE")')
        name, *files = (argument.string() for argument in arguments)
        found = [
            instance
            for path, instance in instances()
            if instance.variable.name == untagged(name)
            and all(file in (os.path.basename(path), instance.variable.source) for file in files)
        ]
        if not found:
            raise gdb.GdbError(f"No thread_local variable is named {name}; try 'bobbin tls'.")
        if len(found) > 1:
            raise gdb.GdbError(f'Several variables are named {name}; use $tls("NAME", "FILE").')
        return found[0].value()


# Under `bobbin run` the kernel executes libbobbin.so, which maps the program. gdb learns of the
# libraries from _r_debug, but skips that list's first entry, which it takes for the file executed.


class ProgramFinder(gdb.Breakpoint):
    """Gives gdb the program's symbols as soon as the loader has announced it. Never stops."""

    def __init__(self) -> None:
        super().__init__("_dl_debug_state", internal=True)
        self.added: str | None = None
        gdb.events.stop.connect(lambda _: self.add_program())  # after `attach`
        gdb.events.exited.connect(lambda _: self.remove_program())

    def stop(self) -> bool:
        self.add_program()
        return False

    def add_program(self) -> None:
        if self.added or os.path.basename(executed_file()) != RUNTIME or not gdb.selected_thread():
            return
        libraries = runtime_variable("bobbin::loader::libraries")
        if libraries is not None and libraries["added"]:
            program = libraries["program"]
            self.added = re.sub(r"""([\s'"\\])""", r"\\\1", path_of(program))
            gdb.execute(f"add-symbol-file {self.added} -o {int(program['l_addr'])}", to_string=True)

    def remove_program(self) -> None:
        """The next run may map it elsewhere."""
        if self.added:
            gdb.execute(f"remove-symbol-file {self.added}", to_string=True)
        self.added = None


Prefix()
Report("tls", show_variables)
Report("destructors", show_destructors)
Report("keys", show_keys)
TlsFunction()
# By way of `execute`, to swallow gdb's remark that the breakpoint's function is not loaded yet.
gdb.execute("python ProgramFinder().add_program()", to_string=True)
