// Forty shapes under an area light.
#version 3.7;
#include "stage.inc"
light_source { <20, 30, -25> rgb 1 area_light 5 * x, 5 * z, 5, 5 adaptive 1 jitter }
Toys()
