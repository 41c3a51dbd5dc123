"""Problems as the judge sees them, and a reader for each way in which people store them."""
