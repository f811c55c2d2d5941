HAS_AVX2: bool  # with POPCNT, BMI1 and BMI2
