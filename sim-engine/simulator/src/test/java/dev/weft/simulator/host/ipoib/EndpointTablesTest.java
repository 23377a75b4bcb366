package dev.weft.simulator.host.ipoib;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.sa.Gid;
import dev.weft.simulator.host.ipoib.wire.LinkAddress;
import dev.weft.topology.Lids;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class EndpointTablesTest {
  private static final int STEPS = 300;
  private static final int FEW = 5;

  /** The model is a list of the endpoints that nothing has yet contradicted. */
  @Property(tries = 200, seed = "1")
  void theTablesFollowAListOfWhatIsKnown(@ForAll long seed) {
    Random random = new Random(seed);
    List<Endpoint> outdated = new ArrayList<>();
    EndpointTables tables = reportingTo(outdated);
    List<Endpoint> model = new ArrayList<>();
    List<Endpoint> everSeen = new ArrayList<>();
    for (int step = 0; step < STEPS; step++) {
      LinkAddress address =
          new LinkAddress(random.nextInt(2), new Gid(0xFE80L << 48, random.nextInt(FEW)));
      int lid = 1 + random.nextInt(FEW);
      switch (random.nextInt(4)) {
        case 0 -> {
          List<Endpoint> touched =
              model.stream()
                  .filter(known -> known.gid().equals(address.gid()) || known.lid == lid)
                  .toList();
          outdated.clear();
          Endpoint sender = tables.senderByGid(address, lid);
          assertThat(sender.address).isEqualTo(address);
          assertThat(sender.lid).isEqualTo(lid);
          assertThat(outdated)
              .containsExactlyInAnyOrderElementsOf(
                  touched.stream()
                      .filter(known -> !known.address.equals(address) || known.lid != lid)
                      .toList());
          model.removeAll(touched);
          model.add(sender);
          everSeen.add(sender);
        }
        case 1 -> {
          model.removeIf(
              known -> known.lid == lid && known.address.queuePair() != address.queuePair());
          assertThat(tables.senderByLid(lid, address.queuePair()))
              .isEqualTo(model.stream().filter(known -> known.lid == lid).findAny());
        }
        case 2 -> {
          Endpoint group =
              new Endpoint(
                  LinkAddress.ofGroup(new Gid(0xFF12L << 48, step)), Lids.FIRST_MULTICAST + lid);
          tables.add(group);
          model.add(group);
          everSeen.add(group);
          assertThat(tables.senderByLid(group.lid, group.address.queuePair())).isEmpty();
        }
        default -> {
          if (!everSeen.isEmpty()) {
            Endpoint perhapsGone = everSeen.get(random.nextInt(everSeen.size()));
            tables.remove(perhapsGone);
            model.remove(perhapsGone);
          }
        }
      }
      assertThat(tables.disagreement()).isEmpty();
      assertThat(Set.copyOf(tables.byAddress.values())).isEqualTo(Set.copyOf(model));
    }
  }

  private static EndpointTables reportingTo(List<Endpoint> outdated) {
    return new EndpointTables(
        new EndpointTables.Listener() {
          @Override
          public void replaced(Endpoint old, Endpoint successor) {
            outdated.add(old);
          }

          @Override
          public void evicted(Endpoint oldOwner) {
            outdated.add(oldOwner);
          }
        });
  }
}
