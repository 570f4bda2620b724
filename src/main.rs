//! The `wayfare` program.

fn main() -> std::process::ExitCode {
    wayfare::run()
}
