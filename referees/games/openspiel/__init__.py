"""OpenSpiel's games, as `openspiel:NAME`. Importing `adapter` or `catalog` needs the extra."""

PREFIX = "openspiel:"
