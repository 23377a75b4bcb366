package dev.weft.management.sa;

import dev.weft.management.mad.ClassPortInfo;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.SaCapability;
import java.util.EnumSet;
import java.util.Set;

/** Tells what this SA can do. */
record ClassPortInfoService(PathLevels paths) implements Service {

  /** 4.096 µs × 2^18, about a second. */
  private static final int RESPONSE_TIME = 18;

  private static final Set<SaCapability> CAPABILITIES =
      EnumSet.of(
          SaCapability.UD_MULTICAST,
          SaCapability.SEND_ONLY_FULL_MEMBER,
          SaCapability.MULTI_PATH,
          SaCapability.CAPABILITY_MATCH,
          SaCapability.MULTICAST_TOP,
          SaCapability.WHOLE_PORT_INFO,
          SaCapability.EXTENDED_SPEEDS,
          SaCapability.CAPABILITY_2_MATCH,
          SaCapability.WIDTH_2X,
          SaCapability.HDR,
          SaCapability.NDR);

  @Override
  public RecordType type() {
    return Sa.CLASS_PORT_INFO;
  }

  @Override
  public boolean supports(int method) {
    return method == Mad.GET;
  }

  @Override
  public void serve(Query query, SubnetView view, Reply reply) {
    Struct info =
        type()
            .newRecord()
            .set(ClassPortInfo.BASE_VERSION, Mad.VERSION)
            .set(ClassPortInfo.CLASS_VERSION, Sa.VERSION)
            .set(ClassPortInfo.RESPONSE_TIME, RESPONSE_TIME);
    CAPABILITIES.forEach(capability -> capability.addTo(info));
    if (paths.hasQos()) {
      SaCapability.QOS.addTo(info);
    }
    reply.add(info).send();
  }
}
