"""Running a program: pipes, clock, memory, sandbox and clean-up. All OS-specific code."""
