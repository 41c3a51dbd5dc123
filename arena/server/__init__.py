"""The routes and pages of `arena serve`. The contest's rules are in `tournaments/contest/`."""
