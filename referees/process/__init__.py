"""Running a program: its pipes, clock, memory, sandbox and clean-up.

The modules here serve every system. `backend.py` chooses between the folders that serve one.
"""
