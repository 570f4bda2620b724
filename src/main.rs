//! The `wayfare` program.

/// glibc's keeps hundreds of megabytes in an idle server, and is slower for small requests.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Larger blocks go back to the system as soon as they are freed, which keeps the peak low.
    const LARGEST_REUSED_KIB: std::ffi::c_long = 20 << 10;
    mimalloc::option_set(
        mimalloc::sys::mi_option_arena_max_object_size,
        LARGEST_REUSED_KIB,
    );
    wayfare::run()
}
