"""What only Linux offers: the fair clock, thread states, the sandbox and pinned cores."""
