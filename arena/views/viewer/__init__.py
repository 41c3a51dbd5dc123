"""The interactive viewer: `app` takes the keys, `pages` draws, `bookmark` knows where we are."""
