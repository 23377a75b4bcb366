package dev.weft.topology.tree;

import dev.weft.topology.Mtu;
import dev.weft.topology.Rate;
import dev.weft.topology.input.InputException;
import dev.weft.topology.input.Location;
import dev.weft.topology.input.Quotes;
import dev.weft.topology.input.Spelling;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a tree into a value, or refuses it with an {@link InputException}. */
public final class ValueType<T> {
  private static final Pattern NUMBER =
      Pattern.compile("0[xX](\\p{XDigit}{1,32})|([-+]?\\d{1,32})");

  private static final Pattern CODE = Pattern.compile("[1-9]\\d?|0x\\p{XDigit}{1,2}");

  private final Shape shape;
  private final Function<Tree, T> reader;

  private ValueType(Shape shape, Function<Tree, T> reader) {
    this.shape = shape;
    this.reader = reader;
  }

  public T read(Tree tree) {
    return reader.apply(tree);
  }

  public Shape shape() {
    return shape;
  }

  public <U> ValueType<U> map(Function<T, U> convert) {
    return new ValueType<>(shape, reader.andThen(convert));
  }

  /** The tree as it stands, for a reader that takes any of some forms. */
  public static ValueType<Tree> anyOf(Collection<? extends ValueType<?>> forms) {
    return new ValueType<>(
        new Shape.AnyOf(forms.stream().map(ValueType::shape).toList()), tree -> tree);
  }

  /** The tree as it stands, for someone else to read. */
  public static ValueType<Tree> tree() {
    return new ValueType<>(new Shape.Anything(), tree -> tree);
  }

  /** The tree as it stands, once {@code type} has accepted it. */
  public static ValueType<Tree> checked(ValueType<?> type) {
    return new ValueType<>(
        type.shape,
        tree -> {
          type.read(tree);
          return tree;
        });
  }

  public static ValueType<String> text() {
    return scalar("text", (text, location) -> text);
  }

  /** Declaring a path so keeps outputs from replacing its file, and exports from losing it. */
  public static ValueType<Located<String>> fileName() {
    return new ValueType<>(new Shape.FileName(), located(text()).reader);
  }

  /** A scalar with a syntax of its own. {@code meaning} completes "expected ...". */
  public static <T> ValueType<T> scalar(String meaning, BiFunction<String, Location, T> parser) {
    return new ValueType<>(
        new Shape.Text(meaning), tree -> parser.apply(Trees.text(tree, meaning), tree.location()));
  }

  /** Decimal, or hexadecimal after {@code 0x}. A leading zero does not mean octal. */
  public static ValueType<Integer> integer(int min, int max) {
    return new ValueType<>(new Shape.Whole(min, max), tree -> readInteger(tree, min, max));
  }

  public static ValueType<Boolean> bool() {
    return new ValueType<>(new Shape.Flag(), ValueType::readBoolean);
  }

  /** One of some words in any letter case. The value is spelled as declared. */
  public static ValueType<String> oneOf(Collection<String> words) {
    List<String> choices = List.copyOf(words);
    return new ValueType<>(new Shape.Choice(choices), tree -> readChoice(tree, choices));
  }

  public static ValueType<Rate> rate() {
    return refusingCodes(scalar("a rate such as 4xHDR", Rate::parse), Rate::ofCode);
  }

  public static ValueType<Mtu> mtu() {
    return refusingCodes(
        oneOf(Arrays.stream(Mtu.values()).map(Mtu::toString).toList())
            .map(bytes -> Mtu.ofBytes(Integer.parseInt(bytes)).orElseThrow()),
        Mtu::ofCode);
  }

  /** Those who come from partitions.conf are used to writing codes. */
  private static <T> ValueType<T> refusingCodes(
      ValueType<T> type, IntFunction<Optional<T>> decode) {
    return new ValueType<>(
        type.shape,
        tree -> {
          if (tree instanceof Tree.Scalar scalar && CODE.matcher(scalar.text()).matches()) {
            int code = Integer.decode(scalar.text());
            Optional<T> meant = decode.apply(code);
            if (meant.isPresent()) {
              throw tree.location()
                  .error(
                      "%d is OpenSM's code for %2$s; if you mean that, write %2$s",
                      code, meant.get());
            }
          }
          return type.read(tree);
        });
  }

  /** A list. A single item may stand without one, and an empty value is an empty list. */
  public static <T> ValueType<List<T>> listOf(ValueType<T> item) {
    return new ValueType<>(
        new Shape.ListOf(item.shape), tree -> Trees.items(tree).stream().map(item::read).toList());
  }

  public static ValueType<Values> mapping(Keys keys) {
    return new ValueType<>(new Shape.Fields(keys), keys::read);
  }

  /** A mapping from names that the user chooses, in the order written. */
  public static <T> ValueType<List<Named<T>>> named(String what, ValueType<T> value) {
    return new ValueType<>(
        new Shape.MapOf(value.shape),
        tree ->
            Trees.entries(tree, what).stream()
                .map(entry -> new Named<>(entry.key(), value.read(entry.value()), entry.location()))
                .toList());
  }

  /** Reads a scalar by its short form and anything else by its long form. */
  public static <T> ValueType<T> either(ValueType<T> shortForm, ValueType<T> longForm) {
    return new ValueType<>(
        new Shape.Either(shortForm.shape, longForm.shape),
        tree -> (tree instanceof Tree.Scalar ? shortForm : longForm).read(tree));
  }

  public static <T> ValueType<Located<T>> located(ValueType<T> type) {
    return new ValueType<>(type.shape, tree -> new Located<>(type.read(tree), tree.location()));
  }

  private static int readInteger(Tree tree, int min, int max) {
    String expected = "a whole number from " + min + " to " + max;
    String text = Trees.text(tree, expected);
    Matcher number = NUMBER.matcher(text.strip());
    if (number.matches()) {
      String hex = number.group(1);
      BigInteger value = hex != null ? new BigInteger(hex, 16) : new BigInteger(number.group(2));
      if (value.bitLength() < Integer.SIZE && value.intValue() >= min && value.intValue() <= max) {
        return value.intValue();
      }
    }
    // What is too long for any such number may be a key, typed on the wrong line.
    if (text.length() > 10) {
      throw tree.location()
          .error("expected " + expected + ", but found " + Quotes.withoutHex(text));
    }
    throw Trees.mismatch(tree, expected);
  }

  private static boolean readBoolean(Tree tree) {
    return switch (Trees.text(tree, "true or false").toLowerCase(Locale.ROOT)) {
      case "true", "yes", "on" -> true;
      case "false", "no", "off" -> false;
      default -> throw Trees.mismatch(tree, "true or false");
    };
  }

  private static String readChoice(Tree tree, List<String> words) {
    String expected = "one of " + String.join(", ", words);
    String text = Trees.text(tree, expected);
    for (String word : words) {
      if (word.equalsIgnoreCase(text)) {
        return word;
      }
    }
    throw tree.location()
        .error(Quotes.of(text) + " is not " + expected + Spelling.hint(text, words));
  }
}
