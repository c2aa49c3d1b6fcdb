"""The trusted checker. Whatever builds a proof outside this folder can only fail, never mislead."""
