HAS_AVX2: bool  # with POPCNT, BMI1 and BMI2
HAS_AVX512: bool  # F, BW, VL and VNNI, and all that HAS_AVX2 means
