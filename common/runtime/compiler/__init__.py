"""Compiles kernels, and keeps and loads their machine code.

`entry`, `functions`, `lowering` and `instructions` drive numba, and are imported only to compile.
"""
