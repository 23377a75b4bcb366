package dev.weft.management.sa;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.sa.RecordType;
import dev.weft.management.mad.sa.Sa;

/** Serves the queries for one attribute. */
interface Service {
  RecordType type();

  /** The type of the records in its answers. */
  default RecordType answerType() {
    return type();
  }

  default boolean supports(int method) {
    return method == Mad.GET || method == Sa.GET_TABLE;
  }

  /** Sends or refuses the reply, now or later. */
  void serve(Query query, SubnetView view, Reply reply);
}
