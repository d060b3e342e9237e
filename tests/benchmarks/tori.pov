// 20,000 tori of different proportions: millions of small triangles.
#version 3.7;
#include "stage.inc"
Sun
#for (I, 1, 20000) torus { 0.1 + 0.1 * rand(R), 0.04 Scattered() } #end
