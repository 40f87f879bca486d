"""Compiles kernels, and keeps and loads their machine code.

Only `step`, `machine_code` and `together` are imported without numba.
"""
