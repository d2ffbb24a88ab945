"""Lines and arcs, poses and the spatial grid. Points are complex numbers, x + iy. Knows nothing of symbols."""
