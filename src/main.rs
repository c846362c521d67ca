fn main() -> std::process::ExitCode {
    zeka::cli::main()
}
