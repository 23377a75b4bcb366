package dev.weft.management.routing;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A fabric recognised as a regular fat tree, of any height, oversubscription and number of parallel
 * links. Hosts are on level 0. A switch's place in its level has two coordinates: its block, which
 * it shares with the switches above the same leaves, and its plane, which it shares with those
 * below the same top switches.
 */
final class RegularTree {
  /** Says why a fabric is no regular fat tree. */
  static final class IrregularException extends Exception {
    private static final long serialVersionUID = 1;

    IrregularException(String reason) {
      super(reason);
    }
  }

  /** The links from a switch to the next level up or down: {@code width} to each neighbour. */
  record Fan(int neighbours, int width) {
    int links() {
      return neighbours * width;
    }

    /** One of the links to a neighbour, picked by any number. */
    int link(int neighbour, int number) {
      return neighbour * width + number % width;
    }
  }

  /** One level, which has a switch for each pair of a block and a plane. */
  record Level(IntList switches, Fan up, Fan down, int planes) {
    int blocks() {
      return switches.size() / planes;
    }
  }

  final List<Level> levels = new ArrayList<>();
  final int[] level;
  final int[] block;
  final int[] plane;

  /** Each switch's channels up, by the plane that they lead to. */
  final int[][] up;

  /** Each switch's channels down, by the block that they lead to. */
  final int[][] down;

  private final ChannelIndex channels;

  RegularTree(ChannelIndex channels) throws IrregularException {
    this.channels = channels;
    require(channels.leaves.length > 0, "no switch has hosts");
    require(isFinite(channels.hopsFrom(channels.leaves[0])), "its switches are not all connected");
    level = channels.hopsFrom(channels.leaves);
    block = new int[channels.switchCount];
    plane = new int[channels.switchCount];
    up = new int[channels.switchCount][];
    down = new int[channels.switchCount][];
    findLevels();
    number();
    verify();
  }

  /** The block that holds a switch, on its own level or a higher one. */
  int blockAbove(int sw, int height) {
    return block[sw] / (levels.get(level[sw]).blocks() / levels.get(height).blocks());
  }

  private void findLevels() throws IrregularException {
    int[] bottomUp = IntSorting.indicesBy(level);
    sortChannels(down, bottomUp, 1);
    sortChannels(
        up, IntSorting.indicesBy(Arrays.stream(level).map(height -> -height).toArray()), -1);
    int planes = 1;
    for (int end = 0; end < bottomUp.length; ) {
      int start = end;
      while (end < bottomUp.length && level[bottomUp[end]] == levels.size()) {
        end++;
      }
      int model = bottomUp[start];
      Level found =
          new Level(
              IntList.of(Arrays.copyOfRange(bottomUp, start, end)),
              fan(up[model]),
              fan(down[model]),
              planes);
      requireUniform(found);
      levels.add(found);
      planes *= found.up.neighbours;
    }
  }

  /**
   * Lists each switch's channels to the level before its own. Switches must agree on the order of
   * the subtrees there, so all follow the ports of the first switch that leads to them. That also
   * keeps the numbering of hosts from depending on where discovery began.
   */
  private void sortChannels(int[][] sorted, int[] byLevel, int step) {
    int[] subtree = new int[channels.switchCount];
    int[] firstPort = new int[channels.switchCount];
    int[] merged = new int[channels.switchCount];
    for (int sw : byLevel) {
      long[] keyed = new long[channels.degree(sw)];
      int count = 0;
      subtree[sw] = sw;
      for (int c = channels.first[sw]; c < channels.first[sw + 1]; c++) {
        if (level[channels.target[c]] == level[sw] - step) {
          int part = subtree[channels.target[c]];
          if (firstPort[part] == 0) {
            firstPort[part] = channels.port[c];
            merged[part] = sw;
          }
          subtree[sw] = merged[part];
          keyed[count++] = IntSorting.keyed(firstPort[part], c);
        }
      }
      sorted[sw] = IntSorting.values(keyed, count);
    }
  }

  private Fan fan(int[] links) {
    int width = 1;
    while (width < links.length && channels.target[links[width]] == channels.target[links[0]]) {
      width++;
    }
    return new Fan(links.length / width, width);
  }

  private void requireUniform(Level found) throws IrregularException {
    String where =
        levels.isEmpty() ? "switches with hosts" : "switches on level " + (levels.size() + 1);
    for (int sw : found.switches) {
      if (up[sw].length + down[sw].length != channels.degree(sw)) {
        throw new IrregularException(where + " are linked to each other");
      }
    }
    for (int sw : found.switches) {
      if (up[sw].length != found.up.links() || down[sw].length != found.down.links()) {
        throw new IrregularException(where + " differ in their links up or down");
      }
    }
    require(found.switches.size() % found.planes == 0, "its levels are not fully linked");
  }

  /** Counts planes from the leaves up, and blocks from the top down. */
  private void number() {
    for (Level here : levels) {
      for (int sw : here.switches) {
        for (int i = 0; i < up[sw].length; i++) {
          plane[channels.target[up[sw][i]]] = planeAbove(here, sw, i);
        }
      }
    }
    for (int height = levels.size() - 1; height > 0; height--) {
      Level here = levels.get(height);
      for (int sw : here.switches) {
        for (int i = 0; i < down[sw].length; i++) {
          block[channels.target[down[sw][i]]] = blockBelow(here, sw, i);
        }
      }
    }
  }

  /** Routes are computed from coordinates alone, so every link must lead where they say. */
  private void verify() throws IrregularException {
    int blocks = 1;
    for (int height = levels.size() - 1; height >= 0; height--) {
      Level here = levels.get(height);
      require(here.blocks() == blocks, "its levels are not fully linked");
      blocks *= here.down.neighbours;
      for (int sw : here.switches) {
        require(isInPlace(here, sw), "its subtrees are not all cabled alike");
      }
    }
  }

  private boolean isInPlace(Level here, int sw) {
    boolean inPlace = true;
    for (int i = 0; i < up[sw].length; i++) {
      inPlace &= plane[channels.target[up[sw][i]]] == planeAbove(here, sw, i);
    }
    for (int i = 0; i < down[sw].length; i++) {
      inPlace &= block[channels.target[down[sw][i]]] == blockBelow(here, sw, i);
    }
    return inPlace;
  }

  private int planeAbove(Level here, int sw, int link) {
    return plane[sw] + here.planes * (link / here.up.width);
  }

  private int blockBelow(Level here, int sw, int link) {
    return block[sw] * here.down.neighbours + link / here.down.width;
  }

  private static boolean isFinite(int[] hops) {
    return Arrays.stream(hops).noneMatch(count -> count == ChannelIndex.UNREACHABLE);
  }

  private static void require(boolean condition, String otherwise) throws IrregularException {
    if (!condition) {
      throw new IrregularException(otherwise);
    }
  }
}
