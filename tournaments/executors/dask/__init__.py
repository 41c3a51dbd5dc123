"""Playing on a Dask cluster. It is imported only for `--cluster`."""
