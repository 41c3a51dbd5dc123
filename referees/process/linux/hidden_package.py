"""The sandbox shows this as arena's `__init__.py`, since Python would import an empty folder."""

if __name__ == "arena":
    raise ModuleNotFoundError("No module named 'arena'", name="arena")
