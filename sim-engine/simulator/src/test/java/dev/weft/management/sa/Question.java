package dev.weft.management.sa;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.management.mad.Field;
import dev.weft.management.mad.Mad;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.sa.Component;
import dev.weft.management.mad.sa.Gid;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;
import dev.weft.simulator.Lab;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An SA request that a test builds up, and sends from its lab's current host. */
final class Question {
  private final Lab lab;
  private final RecordType type;
  private final Mad mad;

  Question(Lab lab, int smLid, RecordType type, int length) {
    this.lab = lab;
    this.type = type;
    mad = Sa.request(new Mad(length), Sa.GET_TABLE, type, smLid);
  }

  Question with(Component component, long value) {
    component.set(Sa.data(mad), value);
    return naming(component);
  }

  Question with(Component component, Gid gid) {
    gid.write(component.in(Sa.data(mad)));
    return naming(component);
  }

  Question naming(Component component) {
    return header(Sa.COMPONENT_MASK, mad.getLong(Sa.COMPONENT_MASK) | Component.mask(component));
  }

  Question header(Field field, long value) {
    mad.set(field, value);
    return this;
  }

  Question method(int method) {
    return header(Mad.METHOD, method);
  }

  Question trusted() {
    return header(Sa.SM_KEY, 1);
  }

  Mad mad() {
    return mad;
  }

  /** The response, if one comes within two seconds. */
  Optional<Mad> answer() {
    return exchange(lab, List.of(mad)).stream().findFirst();
  }

  int status() {
    return answer().orElseThrow().get(Mad.STATUS);
  }

  List<Struct> records() {
    Mad response = answer().orElseThrow();
    assertThat(response.get(Mad.STATUS)).as("status of a %s query", type).isZero();
    return Sa.records(response);
  }

  Struct only() {
    List<Struct> records = records();
    assertThat(records).hasSize(1);
    return records.get(0);
  }

  List<Integer> column(Component component) {
    return records().stream().map(component::get).toList();
  }

  /** Sends requests at once, each with its index as its id. Returns the responses as they came. */
  static List<Mad> exchange(Lab lab, List<Mad> requests) {
    return lab.run(
        (port, clock, observer, done) -> {
          List<Mad> responses = new ArrayList<>();
          port.onResponse(response -> responses.add(new Mad(response.length()).copyFrom(response)));
          for (int i = 0; i < requests.size(); i++) {
            port.send(requests.get(i).set(Mad.TRANSACTION_ID, i), 2_000_000_000);
          }
          clock.schedule(2_000_000_000, () -> done.accept(responses));
        });
  }
}
