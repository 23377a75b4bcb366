package dev.weft.simulator.fabric.sma;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.Capability;
import dev.weft.management.mad.smp.NodeDescription;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.mad.smp.Smp;
import dev.weft.simulator.fabric.device.Device;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.topology.Node;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.function.Predicate;

/** The subnet management agent (SMA) that every device runs. */
public final class Sma implements Device.Agent {
  private record Offer(AttributeHandler handler, Predicate<Node> isOfferedBy) {}

  private final Int2ObjectMap<Offer> offers = new Int2ObjectOpenHashMap<>();

  public Sma() {
    serve(
        Attribute.NODE_DESCRIPTION,
        (arrival, modifier, data) ->
            NodeDescription.write(data, arrival.device().node().description()));
    serve(Attribute.NODE_INFO, new NodeInfoHandler());
    serve(Attribute.SWITCH_INFO, new SwitchInfoHandler(), Node::isSwitch);
    serve(Attribute.PORT_INFO, new PortInfoHandler());
    serve(Attribute.MLNX_EXT_PORT_INFO, new MlnxExtPortInfoHandler(), MlnxExtPortInfoHandler::isOn);
    serve(Attribute.LINEAR_FORWARDING_TABLE, new LftHandler(), Node::isSwitch);
    serve(Attribute.MULTICAST_FORWARDING_TABLE, new MftHandler(), Node::isSwitch);
    serve(Attribute.PORT_GROUP_INFO, new PortGroupHandlers.Info(), Node::isSwitch);
    serve(Attribute.PORT_GROUP_TABLE, new PortGroupHandlers.GroupTable(), Node::isSwitch);
    serve(Attribute.LID_GROUP_TABLE, new PortGroupHandlers.LidTable(), Node::isSwitch);
    serve(Attribute.GUID_INFO, new GuidTableHandler());
    serve(Attribute.P_KEY_TABLE, new PartitionTableHandler());
    serve(Attribute.SL_TO_VL_TABLE, new SlToVlTableHandler());
    serve(Attribute.VL_ARBITRATION_TABLE, new ArbitrationTableHandler());
  }

  private void serve(Attribute attribute, AttributeHandler handler) {
    serve(attribute, handler, node -> true);
  }

  private void serve(Attribute attribute, AttributeHandler handler, Predicate<Node> isOfferedBy) {
    offers.put(attribute.id(), new Offer(handler, isOfferedBy));
  }

  @Override
  public boolean answer(Mad request, Port arrival) {
    boolean isForManager =
        request.get(Mad.METHOD) == Mad.TRAP
            || (request.get(Mad.ATTRIBUTE) == Attribute.SM_INFO.id()
                && Capability.IS_SM.isIn(arrival.endPort().info()));
    if (isForManager) {
      return false;
    }
    Smp.respond(request, handle(request, arrival));
    return true;
  }

  private int handle(Mad request, Port arrival) {
    if (request.get(Mad.BASE_VERSION) != Smp.VERSION
        || request.get(Mad.CLASS_VERSION) != Smp.VERSION) {
      return MadStatus.BAD_VERSION;
    }
    int method = request.get(Mad.METHOD);
    if (method != Mad.GET && method != Mad.SET) {
      return MadStatus.UNSUPPORTED_METHOD;
    }
    Offer offer = offers.get(request.get(Mad.ATTRIBUTE));
    if (offer == null || !offer.isOfferedBy.test(arrival.device().node())) {
      return MadStatus.UNSUPPORTED_ATTRIBUTE;
    }
    int modifier = request.get(Mad.MODIFIER);
    Struct data = request.smpData();
    if (!offer.handler.exists(arrival, modifier)) {
      data.clear();
      return MadStatus.INVALID_VALUE;
    }
    int status = method == Mad.SET ? offer.handler.set(arrival, modifier, data) : MadStatus.OK;
    // The answer to a Set, even a refused one, shows what the device now holds.
    data.clear();
    offer.handler.get(arrival, modifier, data);
    if (method == Mad.GET
        && request.get(Mad.ATTRIBUTE) == Attribute.PORT_INFO.id()
        && data.get(PortInfo.M_KEY_PROTECTION) != 0
        && data.getLong(PortInfo.M_KEY) != request.getLong(Smp.M_KEY)) {
      data.set(PortInfo.M_KEY, 0);
    }
    return status;
  }
}
