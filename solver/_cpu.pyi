LEVEL: int  # the last of portable, avx2 and avx512 that may run here, from 0
MEMORY_MIB: int
