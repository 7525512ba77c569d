"""The settings of wasmtime, which must be the same for compiling the sandbox and for running it."""

import wasmtime
from wasmtime import _ffi

WASM_STACK_BYTES = 16_000_000
THREAD_STACK_BYTES = 2**25  # of a thread that runs it: that, and room for the host's own calls


def make_engine() -> wasmtime.Engine:
    """Interrupting by epochs is left off, as together with fuel it halves the speed."""
    config = wasmtime.Config()
    config.consume_fuel = True
    config.memory_init_cow = False  # with several threads, copying it all at once is quicker
    config.macos_use_mach_ports = False  # wasmtime has had crashes with them, so it uses signals
    config.max_wasm_stack = WASM_STACK_BYTES
    # wasmtime aborts if this other stack, which we never use, is the smaller of the two.
    _ffi.wasmtime_config_async_stack_size_set(config.ptr(), THREAD_STACK_BYTES)
    return wasmtime.Engine(config)
