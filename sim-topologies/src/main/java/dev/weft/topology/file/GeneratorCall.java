package dev.weft.topology.file;

import dev.weft.topology.Topology;
import dev.weft.topology.generate.Generator;
import dev.weft.topology.tree.Key;
import dev.weft.topology.tree.Keys;
import dev.weft.topology.tree.Tree;
import dev.weft.topology.tree.ValueType;
import dev.weft.topology.tree.Values;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** How a file asks for a generated fabric. */
record GeneratorCall(Generator generator, Tree parameters) {
  private static final List<Key<GeneratorCall>> CHOICES =
      Arrays.stream(Generator.values()).map(GeneratorCall::key).toList();

  static final ValueType<GeneratorCall> TYPE =
      ValueType.mapping(Keys.of("generate", CHOICES.toArray(Key<?>[]::new)))
          .map(GeneratorCall::onlyOne);

  Topology generate(NodeDefaults defaults, Consumer<String> warn) {
    return generator.generate(parameters, defaults.rate(), defaults.mtu(), warn);
  }

  private static Key<GeneratorCall> key(Generator generator) {
    ValueType<Tree> parameters = ValueType.checked(ValueType.mapping(generator.parameters()));
    return new Key<>(
        generator.key(),
        parameters.map(tree -> new GeneratorCall(generator, tree)),
        generator.help());
  }

  private static GeneratorCall onlyOne(Values values) {
    List<GeneratorCall> given = CHOICES.stream().flatMap(key -> values.get(key).stream()).toList();
    if (given.size() != 1) {
      throw values
          .location()
          .error("'generate' takes exactly one of " + CHOICES.stream().map(Key::name).toList());
    }
    return given.get(0);
  }
}
