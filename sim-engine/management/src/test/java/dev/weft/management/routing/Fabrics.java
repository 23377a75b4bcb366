package dev.weft.management.routing;

import dev.weft.testing.FullTrees;
import dev.weft.topology.generate.Torus;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Families of fabrics to route. */
final class Fabrics {
  private Fabrics() {}

  static Sketch tree(int radix, int levels) {
    return Sketch.of(FullTrees.fatTree(radix, levels));
  }

  static Sketch ring(int switches) {
    return Sketch.of(new Torus(List.of(switches), 1));
  }

  /** Connected, with parallel links, loopback cables and end nodes anywhere or nowhere. */
  static Sketch tangle(Random random) {
    int size = 1 + random.nextInt(14);
    Sketch sketch = new Sketch(size);
    for (int sw = 1; sw < size; sw++) {
      sketch.link(sw, random.nextInt(sw));
    }
    for (int extra = random.nextInt(2 * size); extra > 0; extra--) {
      sketch.link(random.nextInt(size), random.nextInt(size));
    }
    random.ints(random.nextInt(3 * size), 0, size).forEach(sw -> sketch.addHosts(sw, 1));
    random.ints(random.nextInt(size), 0, size).forEach(sketch::addAggregator);
    return sketch;
  }

  /** A regular tree of up to four levels, with any fan-out, parallel links and uneven leaves. */
  static Sketch regularTree(Random random) {
    int steps = random.nextInt(4);
    int[] children = random.ints(steps, 1, 4).toArray();
    int blocks = 1;
    for (int count : children) {
      blocks *= count;
    }
    Sketch sketch = new Sketch(blocks);
    for (int leaf = 0; leaf < blocks; leaf++) {
      sketch.addHosts(leaf, 1 + random.nextInt(4));
    }
    int below = 0;
    int planes = 1;
    for (int count : children) {
      int parents = 1 + random.nextInt(3);
      int above = sketch.switchCount();
      addLevel(sketch, below, planes, count, parents, 1 + random.nextInt(2));
      below = above;
      planes *= parents;
    }
    return sketch;
  }

  /**
   * Director switches, each a two-level tree of 24-port chips. Neighbouring directors, and some
   * others, are joined by cables between random line chips, and most other ports have hosts.
   */
  static Sketch directors(int count, int lineChips, int cables, Random random) {
    Sketch sketch = new Sketch(0);
    List<List<Integer>> sockets = new ArrayList<>();
    for (int director = 0; director < count; director++) {
      int first = sketch.switchCount();
      List<Integer> free = new ArrayList<>();
      for (int line = 0; line < lineChips; line++) {
        free.addAll(Collections.nCopies(12, sketch.addSwitch()));
      }
      addLevel(sketch, first, 1, lineChips, lineChips / 2, 24 / lineChips);
      Collections.shuffle(free, random);
      sockets.add(free);
    }
    for (int a = 0; a < count; a++) {
      for (int b = a + 1; b < count; b++) {
        boolean joined = b == a + 1 || random.nextBoolean();
        for (int cable = 0; joined && cable < cables; cable++) {
          sketch.link(sockets.get(a).remove(0), sockets.get(b).remove(0));
        }
      }
    }
    sockets.forEach(
        free -> free.forEach(chip -> sketch.addHosts(chip, random.nextInt(4) > 0 ? 1 : 0)));
    return sketch;
  }

  /** Puts a level on top of the switches from {@code below} on, which are in order of block. */
  private static void addLevel(
      Sketch sketch, int below, int planes, int children, int parents, int width) {
    int blocks = (sketch.switchCount() - below) / planes / children;
    for (int block = 0; block < blocks; block++) {
      for (int plane = 0; plane < planes * parents; plane++) {
        int sw = sketch.addSwitch();
        for (int link = 0; link < children * width; link++) {
          sketch.link(sw, below + (block * children + link % children) * planes + plane % planes);
        }
      }
    }
  }
}
