// Forty shapes and one light: start-up and shading are most of the time.
#version 3.7;
#include "stage.inc"
Sun
Toys()
