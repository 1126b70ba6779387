"""The compiled path: a kernel that Numba turns into machine code, and the tables that it reads."""
