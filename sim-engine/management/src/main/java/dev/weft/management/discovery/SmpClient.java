package dev.weft.management.discovery;

import dev.weft.management.mad.Mad;
import dev.weft.management.mad.MadStatus;
import dev.weft.management.mad.Request;
import dev.weft.management.mad.Struct;
import dev.weft.management.mad.Transactions;
import dev.weft.management.mad.smp.Attribute;
import dev.weft.management.mad.smp.DirectedRoute;
import dev.weft.management.mad.smp.Smp;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gets and sets attributes by directed route. */
public final class SmpClient {
  /** Why a request came to nothing. */
  public record Failure(Recheck request, OptionalInt status) {
    /** Whether it was never answered, rather than refused. */
    public boolean isSilence() {
      return status.isEmpty();
    }

    @Override
    public String toString() {
      String what = (request.newValue() == null ? "Get(" : "Set(") + request.attribute() + ")";
      return status.isEmpty()
          ? what + " was not answered"
          : what + " was refused with " + MadStatus.describe(status.getAsInt());
    }
  }

  private record Call(
      SmpClient client,
      DirectedRoute route,
      Attribute attribute,
      int modifier,
      @Nullable Struct newValue,
      Consumer<Struct> onValue,
      Consumer<Failure> onFailure)
      implements Request {

    @Override
    public void write(Mad mad) {
      Smp.request(mad, newValue == null ? Mad.GET : Mad.SET, attribute, modifier, route);
      if (newValue != null) {
        mad.smpData().copyFrom(newValue);
      }
    }

    @Override
    public void onResponse(Mad response) {
      int status = response.get(Smp.STATUS);
      if (status == MadStatus.OK) {
        client.writes += newValue == null ? 0 : 1;
        onValue.accept(response.smpData());
      } else {
        onFailure.accept(failure(OptionalInt.of(status)));
      }
    }

    @Override
    public void onTimeout() {
      onFailure.accept(failure(OptionalInt.empty()));
    }

    private Failure failure(OptionalInt status) {
      Struct kept = newValue == null ? null : newValue.copy();
      return new Failure(new Recheck(route, attribute, modifier, kept, answer -> true), status);
    }
  }

  private final Transactions transactions;

  private final List<Long> keys;
  private long writes;

  public SmpClient(Transactions transactions) {
    this(transactions, List.of(0L));
  }

  /** The first of the M_Keys goes with every route that has none of its own. */
  public SmpClient(Transactions transactions, List<Long> keys) {
    this.transactions = transactions;
    this.keys = keys;
  }

  /** Reads an attribute. The value is valid only during the call to {@code onValue}. */
  public void get(
      DirectedRoute route,
      Attribute attribute,
      int modifier,
      Consumer<Struct> onValue,
      Consumer<Failure> onFailure) {
    transactions.submit(
        new Call(this, keyed(route), attribute, modifier, null, onValue, onFailure));
  }

  /** Writes an attribute, which must stay as it is until one of the callbacks has run. */
  public void set(
      DirectedRoute route,
      Attribute attribute,
      int modifier,
      Struct newValue,
      Consumer<Struct> onValue,
      Consumer<Failure> onFailure) {
    transactions.submit(
        new Call(this, keyed(route), attribute, modifier, newValue, onValue, onFailure));
  }

  /** See {@link Transactions#forEach}. */
  public <T> void forEach(Iterable<T> items, Consumer<T> job, Runnable then) {
    transactions.forEach(items, job, then);
  }

  /** Requests of other classes that go here share this client's window. */
  public Transactions transactions() {
    return transactions;
  }

  /** The number of SMPs sent, retries included. */
  public long sent() {
    return transactions.sent();
  }

  /** The number of Sets that were accepted. */
  public long writes() {
    return writes;
  }

  /** The route with the key that is to be tried after its own, if there is one. */
  Optional<DirectedRoute> withNextKey(DirectedRoute route) {
    int next = keys.indexOf(keyed(route).key()) + 1;
    return next > 0 && next < keys.size()
        ? Optional.of(route.withKey(keys.get(next)))
        : Optional.empty();
  }

  private DirectedRoute keyed(DirectedRoute route) {
    return route.key() == 0 ? route.withKey(keys.get(0)) : route;
  }
}
