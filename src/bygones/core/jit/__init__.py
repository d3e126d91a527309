"""Running kernels as machine code: entry points, their cache, instructions and luck."""
