"""Properties that hold numeric code, ours or anyone else's, against `spec`."""
