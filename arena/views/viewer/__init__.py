"""The interactive viewer: `controls` keeps the place, `pages` draws it, `app` runs the two."""
