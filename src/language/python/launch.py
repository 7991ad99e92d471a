"""Starts the compiled program that its argument names, as `python3 FILE` would, but sooner.

The interpreter runs with -S, so this puts back what users need of `site`: exit(), quit() and installed packages.
"""

import builtins
import marshal
import sys

# Importing `typing` would slow every start.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any

FOLDER = sys.path[0]
HEADER_BYTES = 16

# How much of Python's budget for calls through C one level of recursion may take. `@cache` takes 3.
C_CALLS_PER_FRAME = 16

# How far Python may recurse to free a chain of objects, each of which takes about 128 bytes of the stack.
NEAR_OBJECTS = 250_000
NEAR_BYTES = NEAR_OBJECTS * 128

# More than the guard pages at the end of a stack.
STACK_GUARD_BYTES = 2**20


class SitePackages:
    """The last finder on the import path. It adds the installed packages when nothing else has a module."""

    @classmethod
    def find_spec(cls, name: str, path: object = None, _target: object = None) -> object:
        # The standard library probes for these Jython and Windows modules, and they are never installed.
        if path is not None or name in ("org", "nt", "msvcrt", "_winapi", "winreg", "_wmi"):
            return None
        sys.meta_path.remove(cls)  # type: ignore[arg-type]
        import site
        from importlib.util import find_spec

        site.main()
        return find_spec(name)


class ForkContext:
    """Keeps `multiprocessing` to the start method that it had before Python 3.14.

    Under the newer one every lock starts a tracking process, even for a pool of threads, and the sandbox denies that.
    """

    @classmethod
    def find_spec(cls, name: str, _path: object = None, _target: object = None) -> object:
        if name != "multiprocessing":
            return None
        sys.meta_path.remove(cls)  # type: ignore[arg-type]
        from importlib.util import find_spec

        spec = find_spec(name)
        if spec and spec.loader and spec.submodule_search_locations:
            load = spec.loader.exec_module

            def load_and_choose(module: "ModuleType") -> None:
                load(module)
                module.set_start_method("fork")

            spec.loader.exec_module = load_and_choose  # type: ignore[method-assign]
        return spec


def halt(code: int) -> None:
    """Ends the program now, whatever its other threads are doing."""
    import posix

    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        posix._exit(code)


def fail_with_threads() -> None:
    """Makes an exception that ends a thread end the program, since `main` often runs in a thread with a big stack."""
    import _thread

    if not hasattr(_thread, "_excepthook"):
        # PyPy lacks these, and `threading` then makes its own.
        vars(_thread).update(
            _ExceptHookArgs=lambda parts: type("Failure", (), {"exc_type": parts[0], "parts": parts}),
            _excepthook=lambda failure: sys.excepthook(*failure.parts[:3]),
        )
    report = _thread._excepthook

    def report_and_exit(failure: "_thread._ExceptHookArgs") -> None:
        if failure.exc_type is not SystemExit:
            report(failure)
            halt(1)

    # `threading` takes its default hook from here, so it need not be imported to be set up.
    _thread._excepthook = report_and_exit


def c_type(code: str) -> "Any":
    """The C type with this `struct` code. `ctypes` itself takes several times as long to import as `_ctypes`."""
    import _ctypes

    return type("Simple", (_ctypes._SimpleCData,), {"_type_": code})


def c_function(name: str) -> "Callable[..., int]":
    """A function of Python or of the C library. Its arguments are bytes, arrays and addresses."""
    import _ctypes

    word = c_type("P")
    flags = _ctypes.FUNCFLAG_CDECL | _ctypes.FUNCFLAG_PYTHONAPI
    kind = type("Function", (_ctypes.CFuncPtr,), {"_flags_": flags, "_restype_": word})
    function = kind(_ctypes.dlsym(_ctypes.dlopen(None), name))  # type: ignore[arg-type]
    return lambda *arguments: function(*[word(one) if isinstance(one, int) else one for one in arguments]) or 0


def counted_c_limit() -> "Callable[[bool], None]":
    """Gives a function that sets this thread's limit on Python 3.12 and 3.13, which count nested calls through C.

    They have no function for that, so it writes to the thread's state. In both, the field `c_recursion_remaining`
    follows `py_recursion_limit`, and it is written only if it is seen to count calls.
    """
    state = (c_type("i") * 16).from_address(c_function("PyThreadState_Get")())
    before = state[:]
    c_function("Py_EnterRecursiveCall")(b"")
    during = state[:]
    c_function("Py_LeaveRecursiveCall")()
    limit = sys.getrecursionlimit()
    fields = [index for index in range(1, 16) if before[index - 1] == limit and during[index] == before[index] - 1]

    def set_limit(near: bool) -> None:
        for index in fields:
            state[index] = min(sys.getrecursionlimit() * C_CALLS_PER_FRAME, NEAR_OBJECTS if near else 2**30)

    return set_limit


def measured_c_limit() -> "Callable[[bool], None]":
    """Gives a function that sets this thread's limit on Python 3.14 and later, where it is an address in the stack."""
    protect = c_function("PyUnstable_ThreadState_SetStackProtection")
    reset = c_function("PyUnstable_ThreadState_ResetStackProtection")
    save_registers, state = c_function("getcontext"), c_function("PyThreadState_Get")()
    # Either of the C library's structs fits in this, on any processor.
    struct, start, size = ((c_type("L") * length)() for length in (1024, 1, 1))
    c_function("pthread_getattr_np")(c_function("pthread_self")(), struct)
    c_function("pthread_attr_getstack")(struct, start, size)
    bottom, top = start[0], start[0] + size[0]

    def set_limit(near: bool) -> None:
        # The stack pointer is among the first words, and no other register points much further down the stack.
        save_registers(struct)
        limit = min((word for word in struct[:64] if bottom < word < top), default=0) - NEAR_BYTES
        if near and limit > bottom + STACK_GUARD_BYTES:
            protect(state, limit, top - limit)
        else:
            reset(state)

    return set_limit


class CRecursion:
    """Manages the limit that Python has had since 3.12 on recursion through C code, such as `@cache` or `sum`.

    The limit is normally out of the way, so that `sys.setrecursionlimit` and the stack's size alone govern recursion.
    But from 3.13 on, Python frees a chain of objects by recursing until it meets that limit, and the stack counts as
    memory. So once a program has made enough objects for a long chain, the limit is kept a fixed distance below the
    present depth. The garbage collector's callback moves it along: each level of recursion through C holds a new tuple,
    generator or instance, so a collection comes every few thousand levels.
    """

    def __init__(self) -> None:
        import _thread

        self.thread = _thread._local()
        self.usual_limit = sys.getrecursionlimit()
        self.objects_made = 0

    def install(self) -> None:
        import _thread

        if sys.version_info < (3, 14):
            self.follow(sys, "setrecursionlimit", self.adjust)
            for name in vars(_thread).keys() & {"start_new_thread", "start_joinable_thread"}:
                setattr(_thread, name, self.adjusting_threads(getattr(_thread, name)))
        # A free-threaded build collects too seldom.
        if sys.version_info >= (3, 13) and "t" not in sys.abiflags:
            import atexit
            import gc

            gc.callbacks.append(self.on_collection)
            # The first two can stop the collections. A signal's handler could raise in our callback, and go unheard.
            for module, name in (gc, "disable"), (gc, "set_threshold"), (__import__("_signal"), "signal"):
                self.follow(module, name, self.leave_collector)
            atexit.register(lambda: sys.getallocatedblocks() > NEAR_OBJECTS and self.set_limit(near=True))

    @staticmethod
    def follow(module: "ModuleType", name: str, action: "Callable[[], None]") -> None:
        """Makes each call of a module's function end with `action`."""
        function = getattr(module, name)

        def followed(*arguments: object) -> object:
            result = function(*arguments)
            action()
            return result

        setattr(module, name, followed)

    def adjusting_threads(self, start: "Callable[..., object]") -> "Callable[..., object]":
        def start_thread(function: "Callable[..., object]", *arguments: object, **options: object) -> object:
            def run(*arguments: object, **options: object) -> None:
                self.adjust()
                function(*arguments, **options)

            return start(run, *arguments, **options)

        return start_thread

    def on_collection(self, phase: str, _details: object) -> None:
        if phase == "start":
            self.objects_made += sys.modules["gc"].get_count()[0]
            if self.objects_made > NEAR_OBJECTS:
                self.set_limit(near=True)

    def leave_collector(self) -> None:
        callbacks = sys.modules["gc"].callbacks
        if self.on_collection in callbacks:
            callbacks.remove(self.on_collection)
        was_near, self.objects_made = self.objects_made > NEAR_OBJECTS, 0
        if was_near:
            self.adjust()

    def adjust(self) -> None:
        self.set_limit(near=self.objects_made > NEAR_OBJECTS)

    def set_limit(self, near: bool) -> None:
        is_counted = sys.version_info < (3, 14)
        if is_counted and sys.getrecursionlimit() <= self.usual_limit:
            return
        if not hasattr(self.thread, "set_limit"):
            # This stays if there is no `_ctypes`, or it lacks a function, as on 3.14.0 and with musl.
            self.thread.set_limit = lambda _near: None
            try:
                self.thread.set_limit = counted_c_limit() if is_counted else measured_c_limit()
            except (ImportError, OSError):
                return
        self.thread.set_limit(near)


def leave(code: "str | int | None" = None) -> None:
    raise SystemExit(code)


def prompt_on_stdout() -> None:
    """At a terminal, `input` would write its prompt to stderr, where it is no part of the dialogue."""
    read_line = builtins.input

    def ask(prompt: object = "", /) -> str:
        print(prompt, end="", flush=True)
        return read_line()

    vars(builtins).update(input=ask)


def read(file: str) -> str:
    with open(f"{FOLDER}/{file}", encoding="utf-8") as text:
        return text.read()


def execute(file: str, namespace: "dict[str, object]") -> None:
    """Runs the bytecode that the build made of a file."""
    with open(f"{FOLDER}/{file}c", "rb") as bytecode:
        code = marshal.loads(bytecode.read()[HEADER_BYTES:])
    exec(code, namespace)


def enter_package(namespace: "dict[str, object]") -> None:
    """Lets the program import from the other folders of its build, and use relative imports, as `python3 -m` would."""
    import posix

    name = ""
    if posix.access(f"{FOLDER}/judge_paths.txt", posix.F_OK):
        name, *folders = read("judge_paths.txt").split("\n")
        sys.path[1:1] = [f"{FOLDER}/{folder}" for folder in folders]
    if name:
        sys.path.append(sys.path.pop(0))
        namespace["__package__"] = name
    elif posix.access(f"{sys.path[0]}/__init__.py", posix.F_OK):
        package = sys.modules["_program"] = type(sys)("_program")
        package.__path__ = sys.path[:1]
        namespace["__package__"] = package.__name__


def main() -> None:
    del sys.argv[0]
    sys.meta_path.append(SitePackages)  # type: ignore[arg-type]
    if sys.version_info >= (3, 14):
        sys.meta_path.insert(0, ForkContext)  # type: ignore[arg-type]
    vars(builtins).update(exit=leave, quit=leave)
    fail_with_threads()
    if sys.stdin.isatty():
        prompt_on_stdout()
    if sys.implementation.name == "cpython" and sys.version_info >= (3, 12):
        CRecursion().install()
    program = type(sys)("__main__")
    vars(program)["__builtins__"] = builtins
    program.__file__ = f"{FOLDER}/{sys.argv[0]}"
    sys.path[0] = program.__file__.rpartition("/")[0]
    enter_package(vars(program))
    sys.modules["launch"], sys.modules["__main__"] = sys.modules["__main__"], program
    execute(sys.argv[0], vars(program))


if __name__ == "__main__":
    main()
