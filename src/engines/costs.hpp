// What each kind of operation adds to a method's work.
//
// A method counts the operations that it expects to do, and weighs them with these. The result is its work, in nominal
// seconds. Work meters the turns of a portfolio and cuts counts into units, so seeds and released journals depend on
// it: these weights stay as they are when the code or the processor gets faster. What work takes in real seconds is
// measured, and stands in plan/price_table.hpp.
#pragma once

#include <array>

namespace luoshu::engines::cost {

// The unit of a finder's effort.
inline constexpr double kFinderStep = 1e-6;

// Search trees.
inline constexpr double kSurveyedNode = 3e-6;
inline constexpr double kEmptyNode = 1e-9;
inline constexpr double kMaskNode = 2e-8;      // whose unused values fit one word
inline constexpr double kCountedNode = 6e-8;   // whose unused values do not
inline constexpr double kWithoutMasks = 4e-8;  // on top of that
inline constexpr double kTestAtNode = 1e-8;    // a pair of cells, or a word of candidates
inline constexpr double kPropagatedNode = 1e-7;
inline constexpr double kOrderingACell = 2e-4;
inline constexpr double kPlainNode = 2e-8;
inline constexpr double kPlainValue = 3e-9;
inline constexpr double kSiftedCell = 1e-6;

// `lines`. A partition is one way to split the values into rows.
inline constexpr double kLinesUnit = 1e-5;
inline constexpr double kPartition = 2e-7;
inline constexpr double kCoversCounted = 1e-6;
inline constexpr double kCoversArranged = 4e-6;
inline constexpr double kCoversSliced = 3e-7;

// `lanes`.
inline constexpr double kSweptLane = 1e-8;

// `graphs`.
inline constexpr double kIndexedGraph = 2e-6;
inline constexpr double kSparseSwitch = 1e-6;
inline constexpr double kDenseSwitch = 1.5e-8;
inline constexpr double kCacheMiss = 2.5e-8;
inline constexpr double kMatchedCell = 2e-10;
inline constexpr double kClassifiedCell = 1e-6;
inline constexpr double kLastSymbol = 1e-7;
inline constexpr double kPlacementList = 5e-6;
inline constexpr double kListedWord = 2e-7;
inline constexpr double kPlacementNode = 1.5e-8;
inline constexpr double kFilteredWord = 1e-9;
inline constexpr double kPlainFormCell = 2e-7;
inline constexpr double kRuledFormCell = 6e-7;
inline constexpr double kDoyleStep = 1e-9;
inline constexpr double kDoyleTable = 2e-8;
inline constexpr double kFormulaTerm = 1e-8;

// `roots`.
inline constexpr double kProduct = 1.5e-9;  // of residues, where they do not wait for each other
inline constexpr double kSemiMagicField = 1.5e-4;
inline constexpr double kTableField = 2e-4;
inline constexpr double kRootOfUnity = 1e-7;
inline constexpr double kRectangleEdge = 1e-6;
inline constexpr double kRectanglePoint = 5e-6;
inline constexpr double kAssociativePoint = 1e-5;
inline constexpr std::array kConcentricFromOrder5{1e-3, 0.5, 25.0};

}  // namespace luoshu::engines::cost
