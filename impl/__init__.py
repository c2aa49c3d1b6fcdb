"""Fast numeric code for both papers, on numpy and scipy."""
