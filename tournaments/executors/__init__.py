"""Where games are played: on this machine's cores, or on a cluster."""
