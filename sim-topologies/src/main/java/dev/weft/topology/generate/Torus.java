package dev.weft.topology.generate;

import dev.weft.topology.Mtu;
import dev.weft.topology.Rate;
import dev.weft.topology.Topology;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import java.util.ArrayList;
import java.util.List;

/**
 * Switches on a grid that wraps around. A switch has its host ports first, then for each dimension
 * a port forwards and a port backwards.
 *
 * @param dims the number of switches along each dimension; one dimension makes a ring
 */
public record Torus(List<Integer> dims, int hostsPerSwitch) implements Design {
  static final String DIMS_MEANING = "sizes such as 4x4x4";

  private static final int MAX_DIMENSIONS = 16;

  public Torus {
    dims = List.copyOf(dims);
    DesignLimits.range("the number of dimensions", dims.size(), 1, MAX_DIMENSIONS);
    DesignLimits.count("the number of hosts on a switch", hostsPerSwitch);
    DesignLimits.ports(hostsPerSwitch + 2L * dims.size());
    double switches = 1;
    for (int size : dims) {
      DesignLimits.count("the size of a dimension", size);
      switches *= size;
    }
    DesignLimits.lids(switches, switches * hostsPerSwitch);
  }

  static List<Integer> parseDims(String text, Location location) {
    List<Integer> dims = new ArrayList<>();
    for (String size : text.split("[xX×,]", -1)) {
      if (!size.strip().matches("\\d{1,9}")) {
        throw location.error(Quotes.of(text) + " is not " + DIMS_MEANING);
      }
      dims.add(Integer.valueOf(size.strip()));
    }
    return dims;
  }

  @Override
  public Topology topology(Rate rate, Mtu mtu) {
    DesignBuilder site = new DesignBuilder(rate, mtu);
    int[] switches = new int[stride(-1)];
    for (int index = 0; index < switches.length; index++) {
      switches[index] = site.addSwitch(name(index), hostsPerSwitch + 2 * dims.size());
    }
    for (int dim = 0; dim < dims.size(); dim++) {
      int size = dims.get(dim);
      int stride = stride(dim);
      int forwards = hostsPerSwitch + 2 * dim + 1;
      for (int index = 0; index < switches.length; index++) {
        int place = index / stride % size;
        // Wrapping around fewer than three switches would only repeat a cable, or loop back.
        if (place + 1 < size || size > 2) {
          int next = index + ((place + 1) % size - place) * stride;
          site.cable(switches[index], forwards, switches[next], forwards + 1);
        }
      }
    }
    site.attachHosts(switches.length * hostsPerSwitch, switches, hostsPerSwitch);
    return site.build();
  }

  /** Its coordinates, counted from 1: {@code sw1-4-2}. */
  private String name(int index) {
    List<String> coordinates = new ArrayList<>();
    for (int dim = 0; dim < dims.size(); dim++) {
      coordinates.add(
          DesignBuilder.padded(index / stride(dim) % dims.get(dim) + 1, dims.get(dim), 1));
    }
    return "sw" + String.join("-", coordinates);
  }

  /** The product of the sizes after this dimension: the last one counts fastest. */
  private int stride(int dim) {
    int stride = 1;
    for (int size : dims.subList(dim + 1, dims.size())) {
      stride *= size;
    }
    return stride;
  }
}
