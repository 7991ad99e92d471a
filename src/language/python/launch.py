"""Starts the compiled program that its argument names, as `python3 FILE` would, but sooner.

The interpreter runs with -S, so this puts back what users need of `site`: exit(), quit() and installed packages.
"""

import builtins
import marshal
import sys

FOLDER = sys.path[0]
HEADER_BYTES = 16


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


def leave(code: "str | int | None" = None) -> None:
    raise SystemExit(code)


def read(file: str) -> str:
    with open(f"{FOLDER}/{file}", encoding="utf-8") as text:
        return text.read()


def execute(file: str, namespace: "dict[str, object]") -> None:
    """Runs the bytecode that the build made of a file."""
    with open(f"{FOLDER}/{file}c", "rb") as bytecode:
        code = marshal.loads(bytecode.read()[HEADER_BYTES:])
    exec(code, namespace)


def enter_package(namespace: "dict[str, object]") -> None:
    """Lets a program whose folder has an `__init__.py` use relative imports."""
    import posix

    if posix.access(f"{sys.path[0]}/__init__.py", posix.F_OK):
        package = sys.modules["_program"] = type(sys)("_program")
        package.__path__ = sys.path[:1]
        namespace["__package__"] = package.__name__


def main() -> None:
    del sys.argv[0]
    sys.meta_path.append(SitePackages)  # type: ignore[arg-type]
    vars(builtins).update(exit=leave, quit=leave)
    fail_with_threads()
    program = type(sys)("__main__")
    vars(program)["__builtins__"] = builtins
    program.__file__ = f"{FOLDER}/{sys.argv[0]}"
    sys.path[0] = program.__file__.rpartition("/")[0]
    enter_package(vars(program))
    sys.modules["launch"], sys.modules["__main__"] = sys.modules["__main__"], program
    execute(sys.argv[0], vars(program))


if __name__ == "__main__":
    main()
