"""LLVM's text form to an object file, and an object file to a function that Python can call."""

import ctypes
import sys
import threading
from collections.abc import Callable
from functools import cache
from typing import Any

_ENTRY = ctypes.CFUNCTYPE(ctypes.c_int64, *[ctypes.c_int64] * 7)
# llvmlite's global context is not safe to share between threads.
_LOCK = threading.Lock()
# LLVM's optimiser needs far more than linear time and memory. The official rules make about a quarter of this.
_MOST_LINES_OPTIMISED = 80_000


class NativeUnavailable(Exception):
    """Native code cannot run here, or not for this ruleset. The message says why."""


def first_line(error: Exception) -> str:
    return str(error).partition("\n")[0]


@cache
def _binding() -> Any:
    if sys.byteorder != "little" or ctypes.sizeof(ctypes.c_void_p) != 8:
        raise NativeUnavailable("it needs a 64-bit little-endian processor")
    try:
        from llvmlite import binding

        binding.initialize_native_target()
        binding.initialize_native_asmprinter()
        binding.check_jit_execution()
    except (ImportError, OSError, RuntimeError) as error:
        raise NativeUnavailable(f"llvmlite does not work here: {first_line(error)}") from None
    return binding


@cache
def _processor() -> tuple[str, str]:
    try:
        return _binding().get_host_cpu_name(), _binding().get_host_cpu_features().flatten()
    except RuntimeError:
        return "", ""


def platform_key() -> str:
    """All that an object file depends on besides its source."""
    return f"{_binding().llvm_version_info} {_binding().get_process_triple()} {_processor()}"


def _machine(level: int = 0) -> Any:
    name, features = _processor()
    target = _binding().Target.from_triple(_binding().get_process_triple())
    return target.create_target_machine(cpu=name, features=features, opt=level, jit=True)


def compile_object(text: str) -> bytes:
    level = 2 if text.count("\n") <= _MOST_LINES_OPTIMISED else 0
    binding, machine = _binding(), _machine(level)
    with _LOCK:
        module = binding.parse_assembly(text, binding.create_context())
        module.triple, module.data_layout = machine.triple, str(machine.target_data)
        module.verify()
        if level:
            options = binding.create_pipeline_tuning_options(speed_level=level)
            options.loop_vectorization = options.slp_vectorization = options.loop_interleaving = False
            options.loop_unrolling = False
            builder = binding.create_pass_builder(machine, options)
            builder.getModulePassManager().run(module, builder)
        return bytes(machine.emit_object(module))


def load_object(code: bytes) -> Callable[..., int]:
    binding = _binding()
    with _LOCK:
        engine = binding.create_mcjit_compiler(binding.parse_assembly(""), _machine())
        engine.add_object_file(binding.ObjectFileRef.from_data(code))
        engine.finalize_object()
        entry = _ENTRY(engine.get_function_address("play"))
    # The machine code lives as long as its engine.
    entry.engine = engine  # type: ignore[attr-defined]
    return entry
