"""What one entrant may use. docs/contests.md states these."""

from arena.referees.programs.finding.gather import MAX_MB

MB = 2**20
HOUR = 3600

UPLOAD_BYTES = 8 * MB
UNPACKED_BYTES = MAX_MB * MB
UPLOADS_AN_HOUR = 60
DISK_BYTES = 256 * MB
"""For all of an entrant's versions, both as handed in and unpacked."""
CACHE_BYTES = 2048 * MB
"""For the builds of an entrant's uploads since the server's start, when the cache is trimmed."""
LOG_BYTES = 256 * MB
"""For an entrant's logs in all games, once compressed."""
SPARE_BYTES = 32 * MB
"""Uploads leave this much of the disk free for results, or a fiftieth of a small one."""
CHECK_SECONDS = 300

CHALLENGES_AN_HOUR = 30
CHALLENGES_WAITING = 3
CHALLENGES_KEPT = 100

TRIES_AN_HOUR = 120
TRIES_KEPT = 60
"""Of all entrants together. Each has a replay, which is held in memory."""

LATE_SECONDS = 60
"""How long after the deadline an upload that began before it may end."""

SESSIONS = 50
SESSION_SECONDS = 24 * HOUR
REMEMBERED_SECONDS = 90 * 24 * HOUR

MAX_ENTRANTS = 500
JOINS_AN_HOUR = 40
"""From one address, which a whole class may share."""
