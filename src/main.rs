//! The `wayfare` program.

/// glibc's keeps hundreds of megabytes in an idle server, and is slower for small requests.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    wayfare::run()
}
