"""Compiles kernels with numba. Only a process that finds one missing from the cache imports it."""
