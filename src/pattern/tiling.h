// The `tiling` pattern: bevelled tiles that cover the x-z plane.
#pragma once

enum { TILING_COUNT = 27 };

// `number` is from 1 to TILING_COUNT. With n kinds of tile, one of kind k goes from k / n in its
// middle to just under (k + 1) / n at its edge.
double tiling_value(int number, double x, double z);
