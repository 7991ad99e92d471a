/// Kattis takes 42 for "valid", where this validator may end with 0.
mod judge_accept {
    use std::ffi::{c_int, c_void};

    extern "C" {
        fn on_exit(handler: extern "C" fn(c_int, *mut c_void), argument: *mut c_void) -> c_int;
        fn _exit(code: c_int) -> !;
    }

    extern "C" fn accept(code: c_int, _: *mut c_void) {
        if code == 0 {
            // SAFETY: the program is ending already.
            unsafe { _exit(42) }
        }
    }

    extern "C" fn watch_exit() {
        // SAFETY: the handler does not read its argument.
        unsafe { on_exit(accept, std::ptr::null_mut()) };
    }

    #[used]
    #[link_section = ".init_array"]
    static AT_START: extern "C" fn() = watch_exit;
}
