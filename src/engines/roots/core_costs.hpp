// What the points of a semi-magic square cost, in products of residues.
#pragma once

namespace luoshu::engines::roots {

// Whether a core of so many doubles, and perhaps a triple, is summed by expansion. This decides what a unit holds, so
// it is exact and may not be tuned.
bool expands(int n, int order, int doubles, bool triple);

// For all the cores.
double products_for_cores(int n, int order);

}  // namespace luoshu::engines::roots
