package dev.weft.management.opensm;

import static java.util.Objects.requireNonNull;

import dev.weft.topology.input.Location;
import dev.weft.topology.tree.Located;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The options of an opensm.conf. A caller takes those that it applies, and the rest are then named
 * in warnings. No message repeats a value, since any of them may be a key.
 */
public final class OpenSmConf {
  private static final Pattern NAME = Pattern.compile("[A-Za-z]\\w{0,63}");
  private static final Pattern QUOTED = Pattern.compile("([\"'])(.*)\\1");

  private final Map<String, Located<String>> options = new LinkedHashMap<>();

  /** Every line, where {@link #options} has only the last of each name. */
  private final Map<String, List<Located<String>>> repeated = new HashMap<>();

  private final Location source;
  private final Consumer<String> warn;

  private OpenSmConf(Location source, Consumer<String> warn) {
    this.source = source;
    this.warn = warn;
  }

  /** Each line has a name and a value. Of two lines with one name, the last counts. */
  public static OpenSmConf parse(String text, Location source, Consumer<String> warn) {
    OpenSmConf conf = new OpenSmConf(source.in(text), warn);
    List<Location> skipped = new ArrayList<>();
    int number = 0;
    for (String line : text.lines().toList()) {
      Location at = conf.source.atLine(++number);
      String[] words = line.split("#", 2)[0].strip().split("\\h+", 2);
      if (NAME.matcher(words[0]).matches()) {
        Matcher quoted = QUOTED.matcher(words.length > 1 ? words[1] : "");
        Located<String> option =
            new Located<>(
                quoted.matches() ? quoted.group(2) : words.length > 1 ? words[1] : "", at);
        conf.options.put(words[0], option);
        conf.repeated.computeIfAbsent(words[0], name -> new ArrayList<>()).add(option);
      } else if (!words[0].isEmpty()) {
        skipped.add(at);
      }
    }
    if (conf.options.keySet().stream().noneMatch(OpenSmDefaults::isKnown)
        && !(conf.options.isEmpty() && skipped.isEmpty())) {
      throw source.error(
          "this is not an opensm.conf: no line sets an option, as 'sm_priority 5' does");
    }
    skipped.forEach(
        at ->
            warn.accept(
                at.say(
                    "as in OpenSM, this line is skipped: it must be a name, a space and a value")));
    return conf;
  }

  /** The file as a whole. */
  public Location source() {
    return source;
  }

  /** An option, if the file has it. */
  public Optional<Located<String>> take(String name) {
    return Optional.ofNullable(options.remove(name));
  }

  /** All the lines of an option that is given once for each SL. */
  public List<Located<String>> takeAll(String name) {
    return take(name).map(last -> repeated.get(name)).orElse(List.of());
  }

  /** An option, unless it is at its default. OpenSM writes those to its file too. */
  public Optional<Located<String>> takeChanged(String name) {
    return take(name).filter(option -> !OpenSmDefaults.isDefault(name, option.value()));
  }

  /** Likewise for a number. A {@code max} of -1 allows all 64 bits. */
  public Optional<Located<Long>> takeChanged(String name, long max) {
    return takeChanged(name).map(option -> number(name, option, max));
  }

  public static Located<Long> number(String name, Located<String> option, long max) {
    OptionalLong value = CNumbers.parse(option.value());
    if (value.isEmpty() || Long.compareUnsigned(value.getAsLong(), max) > 0) {
      throw option
          .location()
          .error(
              name
                  + " must be a number "
                  + (max == -1 ? "of up to 16 hexadecimal digits after 0x" : "from 0 to " + max));
    }
    return new Located<>(value.getAsLong(), option.location());
  }

  /** The line that turns an option on, if one does. */
  public Optional<Location> takeTrue(String name) {
    Optional<Located<String>> option = takeChanged(name);
    if (option.isPresent() && !option.get().value().equals("TRUE")) {
      warn.accept(
          option
              .get()
              .location()
              .say("as in OpenSM, " + name + " is off, since only TRUE turns it on"));
      return Optional.empty();
    }
    return option.map(Located::location);
  }

  /** The names of the options for ports' lanes that OpenSM would follow. */
  public List<String> changedLaneOptions() {
    return options.keySet().stream()
        .filter(name -> OpenSmDefaults.LANES.matcher(name).matches() && matters(name))
        .toList();
  }

  /** Names the options that have not been taken, and that would make a difference to a fabric. */
  public void warnOfTheRest() {
    List<String> unknown = new ArrayList<>();
    options.forEach(
        (name, option) -> {
          if (matters(name) && OpenSmDefaults.isKnown(name)) {
            warn.accept(option.location().say(name + " is not applied: weft has no such setting"));
          } else if (matters(name)) {
            unknown.add(name);
          }
        });
    if (!unknown.isEmpty()) {
      warn.accept(
          source.say("not applied, and unknown to upstream OpenSM: " + String.join(", ", unknown)));
    }
  }

  private boolean matters(String name) {
    return !OpenSmDefaults.isHarmless(name)
        && !name.matches("qos_.*max_vls")
        && !OpenSmDefaults.isDefault(name, requireNonNull(options.get(name)).value());
  }
}
