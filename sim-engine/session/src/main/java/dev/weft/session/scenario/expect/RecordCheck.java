package dev.weft.session.scenario.expect;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.PartitionKeys;
import dev.weft.management.mad.Request;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.Transactions;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.LinkRecord;
import dev.weft.management.mad.sa.McMemberRecord;
import dev.weft.management.mad.sa.NodeRecord;
import dev.weft.management.mad.sa.PathRecord;
import dev.weft.management.mad.sa.PortInfoRecord;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.management.mad.sa.ServiceRecord;
import dev.weft.management.mad.sa.SmInfoRecord;
import dev.weft.management.mad.sa.SwitchInfoRecord;
import dev.weft.management.mad.smp.PortInfo;
import dev.weft.management.sm.Secrets;
import dev.weft.session.analysis.check.Finding;
import dev.weft.session.scenario.CheckKind;
import dev.weft.session.scenario.Comparison;
import dev.weft.session.scenario.ExpectationCheck;
import dev.weft.session.scenario.ScenarioPlan;
import dev.weft.session.scenario.StepValues;
import dev.weft.simulator.Testbed;
import dev.weft.simulator.fabric.device.PartitionTable;
import dev.weft.simulator.fabric.device.Port;
import dev.weft.simulator.host.mad.HostProcess;
import dev.weft.topology.PortRef;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.select.PortSelector;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Located;
import dev.weft.topology.tree.Named;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The answer to a real query of the SA. */
record RecordCheck(
    Values values, List<Condition> conditions, Optional<PortRef> from, FieldDemands fields)
    implements ExpectationCheck {
  private static final Transactions.Limits LIMITS =
      new Transactions.Limits(1, TimeUnit.SECONDS.toNanos(1), 1);

  private static final Key<RecordType> RECORD =
      new Key<>(
          "record",
          StepValues.oneOf(
              NodeRecord.TYPE,
              PortInfoRecord.TYPE,
              SwitchInfoRecord.TYPE,
              LinkRecord.TYPE,
              SmInfoRecord.TYPE,
              PathRecord.TYPE,
              McMemberRecord.TYPE,
              ServiceRecord.TYPE),
          "the table to ask for");
  private static final Key<List<Named<String>>> WHERE =
      new Key<>(
          "where",
          ValueType.named("components", ValueType.text()),
          "components to match; a name stands for its port's LID, GUID or GID");
  private static final Key<Located<String>> FROM =
      new Key<>("from", PortSelector.TYPE, "who asks; the default is the master");
  private static final Key<Comparison> COUNT =
      new Key<>("count", Comparison.TYPE, "how many records; the default is at least one");
  private static final Key<List<Named<Comparison>>> FIELDS =
      new Key<>("fields", FieldDemands.TYPE, "what every record must hold");

  static final CheckKind KIND =
      new CheckKind(
          Keys.of("an expectation of an SA record", RECORD, WHERE, FROM, COUNT, FIELDS),
          RecordCheck::of);

  /** A component of the query. A port's address is known only when the query is sent. */
  record Condition(Component component, BiConsumer<Testbed, Struct> write) {}

  private static ExpectationCheck of(Values values, ScenarioPlan plan) {
    RecordType type = values.require(RECORD);
    List<Field> numbers =
        type.components().stream()
            .filter(part -> part.bits() <= Long.SIZE)
            .map(part -> new Field(part.name(), part.bitOffset(), part.bits()))
            .toList();
    return new RecordCheck(
        values,
        values.get(WHERE).orElse(List.of()).stream()
            .map(
                given ->
                    condition(
                        given, FieldDemands.find(given, type.components(), Component::name), plan))
            .toList(),
        values.get(FROM).map(plan.names()::attachment),
        new FieldDemands(values.get(FIELDS).orElse(List.of()), numbers));
  }

  private static Condition condition(Named<String> given, Component component, ScenarioPlan plan) {
    Comparison number = Comparison.parse(given.value()).filter(Comparison::isExact).orElse(null);
    int bits = component.bits();
    if (number != null
        && bits <= Long.SIZE
        && Long.SIZE - Long.numberOfLeadingZeros(number.operand()) <= bits) {
      return new Condition(component, (testbed, record) -> component.set(record, number.operand()));
    }
    if (number != null || (bits != Short.SIZE && bits != Long.SIZE && bits != 2 * Long.SIZE)) {
      throw new InputException(
          given.location(),
          Quotes.withoutHex(given.value())
              + " does not suit the "
              + bits
              + " bits of "
              + component.name());
    }
    PortRef port = plan.names().attachment(new Located<>(given.value(), given.location()));
    long guid = plan.names().topology().node(port).endPort(port.port()).guid();
    return new Condition(
        component,
        (testbed, record) -> {
          Struct info = testbed.port(port).info();
          if (bits > Long.SIZE) {
            new Gid(info.getLong(PortInfo.GID_PREFIX), guid).write(component.in(record));
          } else {
            component.set(record, bits == Long.SIZE ? guid : info.get(PortInfo.LID));
          }
        });
  }

  @Override
  public String expected() {
    String where =
        values.get(WHERE).orElse(List.of()).stream()
            .map(
                given ->
                    given.name() + " " + (Secrets.isKey(given.name()) ? "(a key)" : given.value()))
            .collect(Collectors.joining(", "));
    return "the SA has "
        + count()
        + " of "
        + values.require(RECORD)
        + (where.isEmpty() ? "" : " for " + where)
        + (values.has(FIELDS) ? ", with " + fields : "");
  }

  @Override
  public void look(Testbed testbed, long zeroNs, Consumer<Finding> then) {
    PortRef asker = from.orElseGet(() -> ProbeRoutes.usual(testbed));
    HostProcess process = testbed.hostPort(asker).probe();
    new Transactions(process.port(), process, LIMITS)
        .submit(
            new Request() {
              @Override
              public void write(Mad mad) {
                int saLid = testbed.port(asker).info().get(PortInfo.SM_LID);
                Sa.request(
                    mad,
                    Sa.GET_TABLE,
                    values.require(RECORD),
                    saLid,
                    conditions.stream()
                        .map(Condition::component)
                        .distinct()
                        .toArray(Component[]::new));
                conditions.forEach(condition -> condition.write.accept(testbed, Sa.data(mad)));
                mad.service(mad.service().inPartition(defaultIndex(testbed.port(asker))));
              }

              @Override
              public void onResponse(Mad response) {
                process.kill();
                then.accept(judge(response));
              }

              @Override
              public void onTimeout() {
                process.kill();
                then.accept(new Finding(false, "the SA does not answer"));
              }
            });
  }

  /** As Linux does, it asks in the default partition, wherever that is in the table. */
  private static int defaultIndex(Port port) {
    int index = port.partitions().match(PartitionKeys.DEFAULT);
    return index == PartitionTable.NO_MATCH ? 0 : index;
  }

  private Finding judge(Mad response) {
    if (response.get(Mad.STATUS) != MadStatus.OK) {
      return new Finding(
          false, "the SA refuses with status 0x%04x".formatted(response.get(Mad.STATUS)));
    }
    List<Struct> records = Sa.records(response);
    if (records.isEmpty() && values.has(FIELDS)) {
      return new Finding(false, "it has none whose fields could be checked");
    }
    return count().admits(records.size())
        ? Finding.ofEach(records, fields::fault)
        : new Finding(false, "it has " + records.size());
  }

  private Comparison count() {
    return values.get(COUNT).orElse(Comparison.SOME);
  }
}
