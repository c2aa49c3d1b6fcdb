"""Print deliveries.csv: invented deliveries, each with a window for its time in minutes.

A delivery takes 12 ± 3 minutes, 1.5 ± 0.2 more for each kilometre, 4 ± 1 for each stop and
0.02 ± 0 for each kilogram. Noise is added to both ends of the window.
"""

import random

generator = random.Random(0)
print("distance_km,stops,load_kg,earliest,latest")
for _ in range(40):
    distance = round(2 + 58 * generator.random(), 1)
    stops = 1 + int(9 * generator.random())
    load = 20 + int(880 * generator.random())
    centre = 12 + 1.5 * distance + 4 * stops + 0.02 * load
    radius = 3 + 0.2 * distance + stops
    ends = (centre + side * radius + 4 * generator.random() - 2 for side in (-1, 1))
    print(distance, stops, load, *(f"{end:.1f}" for end in ends), sep=",")
