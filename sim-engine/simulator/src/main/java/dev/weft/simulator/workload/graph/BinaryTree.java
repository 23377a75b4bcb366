package dev.weft.simulator.workload.graph;

import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * A balanced tree of the numbers below {@code size}, in which neighbours are near each other. Each
 * number has a label from 1 up, whose trailing zeros are its height. So turning the labels by one
 * swaps leaves and inner nodes.
 */
record BinaryTree(int size, int turn) {
  OptionalInt root() {
    return size == 0 ? OptionalInt.empty() : OptionalInt.of(numberOf(Integer.highestOneBit(size)));
  }

  OptionalInt parentOf(int number) {
    int label = labelOf(number);
    int step = Integer.lowestOneBit(label);
    int parent = (label & (2 * step)) == 0 && label + step <= size ? label + step : label - step;
    return parent == 0 ? OptionalInt.empty() : OptionalInt.of(numberOf(parent));
  }

  IntStream childrenOf(int number) {
    int label = labelOf(number);
    int step = Integer.lowestOneBit(label) / 2;
    return IntStream.of(label - step, label + Math.min(step, Integer.highestOneBit(size - label)))
        .filter(child -> child != label)
        .map(this::numberOf);
  }

  private int labelOf(int number) {
    return (number + turn) % size + 1;
  }

  private int numberOf(int label) {
    return Math.floorMod(label - 1 - turn, size);
  }
}
